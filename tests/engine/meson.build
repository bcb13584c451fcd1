library_tests += {
  'engine/sql/test-sql-paths.c': ['threads'],
  'engine/sql/test-sql-rules.c': [],
  'engine/test-cells.c': [],
  'engine/test-conditions.c': [],
  'engine/test-kernels.c': [],
  'engine/test-keys.c': [],
  'engine/test-threads.c': ['threads'],
  'engine/test-verdicts.c': [],
}

test(
  'postgresql',
  python,
  args: [files('sql/test_postgresql.py'), assay_cli, executable('answer', 'sql/answer.c', dependencies: libassay)],
  env: environment,
  timeout: 240,
)
