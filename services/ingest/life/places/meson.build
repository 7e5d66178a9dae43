ingest_sources += files('owntracks.c', 'routes.c', 'sealed.c')
