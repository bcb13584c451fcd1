library_sources += files('export.c')
