# No other program links libical. Its pkg-config file would bring two more libraries, and Berkeley DB.
calendar_libraries = [common_dep, dependency('icu-i18n'), cc.find_library('ical', has_headers: 'libical/ical.h')]
calendar_dep = declare_dependency(
  link_with: static_library('calendar', 'expand.c', 'rule.c', 'series.c', 'times.c', 'wording.c',
    dependencies: calendar_libraries),
  dependencies: calendar_libraries)

programs += {'lifestream-calendar-reader': {'sources': files('main.c'), 'dependencies': [calendar_dep, sandbox_dep]}}
