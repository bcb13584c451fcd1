library_tests += {
  'report/test-handover.c': ['threads'],
  'report/test-run-history.c': [],
  'report/test-zip-writer.c': ['slow'],
}

cli_tests += ['report/test_output.py', 'report/test_reports.py', 'report/test_sqlite.py']
