ingest_sources += files('routes.c')
