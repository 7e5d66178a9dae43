subjects_sources += files('appointment.c', 'changes.c', 'events.c', 'kind.c', 'known.c', 'listing.c')
