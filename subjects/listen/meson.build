subjects_sources += files('kind.c', 'listen.c', 'listenbrainz.c')
