query_sources += files('days.c', 'places.c', 'stays.c')
query_sources += custom_target(output: 'places-sql.c', command: embed, input: files(
  'sql/find-neighbours.sql',
  'sql/get-place.sql',
  'sql/list-places.sql',
  'sql/read-fixes.sql',
))
