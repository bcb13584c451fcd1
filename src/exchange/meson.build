library_sources += files('conditions.c', 'formats.c', 'losses.c')

foreach part : [
  'copy',
  'ddl',
  'export',
  'frictionless',
  'handout',
  'import',
  'integrations',
  'net',
  'reportnet',
  'script',
  'suggest',
  'suite',
  'template',
]
  subdir(part)
endforeach
