library_tests += {'exchange/test-handout.c': [], 'exchange/test-import.c': [], 'exchange/test-net.c': []}

cli_tests += [
  'exchange/test_ask_model.py',
  'exchange/test_copy_rules.py',
  'exchange/test_export.py',
  'exchange/test_fme.py',
  'exchange/test_frictionless.py',
  'exchange/test_import_sql.py',
  'exchange/test_integrations.py',
  'exchange/test_qc_list.py',
  'exchange/test_reportnet_builder.py',
  'exchange/test_reportnet_profiles.py',
  'exchange/test_reportnet_schemas.py',
  'exchange/test_scripts.py',
  'exchange/test_suggest.py',
  'exchange/test_suites.py',
]
