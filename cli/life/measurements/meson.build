cli_sources += files('readings.c')
