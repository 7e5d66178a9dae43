subjects_sources += files('events.c', 'kind.c', 'searchable.c', 'sensor.c')
