automator_sources += files('rules.c')
