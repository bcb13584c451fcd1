library_sources += files('import-draft.c', 'import-file.c', 'import.c')

library_dependencies += dependency('sqlite3', version: '>= 3.37')
