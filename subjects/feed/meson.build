subjects_sources += files('events.c', 'feed.c', 'id.c', 'item.c')
