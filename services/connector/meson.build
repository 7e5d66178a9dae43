connector_sql = custom_target(output: 'connector-sql.c', command: embed, input: files(
  'sql/end-turn.sql',
  'sql/forgotten-todos.sql',
  'sql/in-step.sql',
  'sql/open-todos.sql',
  'sql/sensor-place.sql',
  'sql/take-turn.sql',
  'sql/todoist-place.sql',
))

# The rules, which need no server, for the tests too.
connector_dep = declare_dependency(
  link_with: static_library('connector',
    'calendar/address.c',
    'home-assistant/readings.c',
    'home-assistant/sensors.c',
    'home-assistant/states.c',
    'past.c',
    'todoist/changes.c',
    dependencies: common_dep),
  dependencies: common_dep)

programs += {'lifestream-connector': {
  'sources': [connector_sql,
    files('calendar/download.c', 'calendar/feed.c'),
    files('home-assistant/poll.c', 'main.c', 'poller.c', 'remote.c', 'todoist/api.c', 'todoist/poll.c')],
  'dependencies': [connector_dep, reader_dep, service_dep],
}}
