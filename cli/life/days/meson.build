cli_sources += files('command.c', 'print.c')
