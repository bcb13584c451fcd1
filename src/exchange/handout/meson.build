library_sources += files('handout.c')
