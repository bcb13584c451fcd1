library_sources += files('columns.c', 'query.c', 'row-condition.c', 'suite.c')
