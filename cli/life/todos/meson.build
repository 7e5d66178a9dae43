cli_sources += files('change.c', 'list.c')
