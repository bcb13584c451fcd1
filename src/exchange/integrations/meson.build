library_sources += files(
  'command.c',
  'consent.c',
  'fme-job.c',
  'fme.c',
  'launch.c',
  'scratch.c',
  'settings.c',
  'template.c',
  'transfer.c',
)
