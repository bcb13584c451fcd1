library_sources += files('cells.c', 'lists.c', 'rules.c', 'template.c')
