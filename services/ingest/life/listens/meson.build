ingest_sources += files('listenbrainz.c', 'routes.c')
