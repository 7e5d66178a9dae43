cli_sources += files('feeds.c', 'inbox.c', 'named.c')
