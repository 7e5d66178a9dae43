subjects_sources += files('events.c', 'kind.c')
