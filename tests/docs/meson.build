test(
  'manual',
  python,
  args: [files('test_manual.py'), assay_cli],
  env: environment,
  suite: 'slow',
  timeout: 240,
)

test('layers', python, args: files('test_layers.py'), env: environment)

library_tests += {'docs/test-json-schema.c': ['slow']}
