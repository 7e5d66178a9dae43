unit_tests += {'listens/listenbrainz': [import_read_dep]}
