cli_sources += files('command.c', 'state.c')
