subjects_sources += files('devices.c', 'events.c', 'itinerary.c', 'kind.c', 'owntracks.c', 'spot.c')
