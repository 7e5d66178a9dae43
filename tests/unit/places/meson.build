unit_tests += {'places/itinerary': [common_dep]}
unit_tests += {'places/owntracks': [common_dep]}
unit_tests += {'places/gpx': [gpx_read_dep]}
