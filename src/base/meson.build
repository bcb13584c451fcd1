library_sources += files(
  'arena.c',
  'calendar.c',
  'decimal.c',
  'error.c',
  'format.c',
  'interval.c',
  'isa.c',
  'json.c',
  'name-index.c',
  'names.c',
  'output.c',
  'pages.c',
  'text.c',
  'workers.c',
)

library_dependencies += [
  dependency('gio-unix-2.0', version: '>= ' + floors['glib'], include_type: 'system'),
  dependency('jansson', version: '>= 2.14'),
  dependency('threads'),
]
