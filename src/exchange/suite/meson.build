library_sources += files('suite.c')
