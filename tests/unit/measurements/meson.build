unit_tests += {'measurements/events': [common_dep]}
