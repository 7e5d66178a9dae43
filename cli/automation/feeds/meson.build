cli_sources += files('feeds.c', 'inbox.c')
