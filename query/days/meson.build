query_sources += files('days.c', 'period.c', 'source.c')
