library_sources += files('checks.c', 'files.c', 'keys.c', 'read.c', 'tokens.c', 'types.c')
