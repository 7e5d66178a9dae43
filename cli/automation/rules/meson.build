cli_sources += files('../../changes.c', 'command.c')
