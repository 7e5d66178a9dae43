ingest_sources += files('export.c', 'import.c', 'routes.c')
