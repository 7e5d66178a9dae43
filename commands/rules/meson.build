commands_sources += files('apply.c', 'rules.c')
