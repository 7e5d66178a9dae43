commands_sources += files('searches.c')
