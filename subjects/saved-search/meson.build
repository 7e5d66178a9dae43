subjects_sources += files('kind.c')
