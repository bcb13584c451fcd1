library_tests += {
  'read/test-geometry.c': [],
  'read/test-sources.c': ['threads'],
  'read/test-stored.c': ['threads'],
}

cli_tests += [
  'read/test_bad_files.py',
  'read/test_deliveries.py',
  'read/test_formats.py',
  'read/test_headers.py',
  'read/test_hints.py',
  'read/test_template.py',
  'read/test_workbooks.py',
]
