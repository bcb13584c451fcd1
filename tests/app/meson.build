preload = shared_module(
  'preload',
  ['crash-trace.c', 'exact-bounds.c'],
  dependencies: dependency('gtk4', include_type: 'system'),
)

foreach name : ['window', 'schema', 'rules', 'designer', 'data', 'connect']
  test(
    'app-' + name,
    python,
    args: [files('test_@0@.py'.format(name)), assay_app],
    depends: [assay_cli, preload],
    env: environment,
    suite: 'window',
    timeout: 1800,
  )
endforeach
test('desktop-file', find_program('desktop-file-validate', required: false, disabler: true), args: desktop_file)
