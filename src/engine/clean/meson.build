library_sources += files(
  'annotator.c',
  'cascade.c',
  'clean-cells.c',
  'clean-scan.c',
  'fork.c',
  'inputs.c',
  'levels.c',
  'prefilled-rows.c',
  'rejects.c',
  'remainder.c',
)
