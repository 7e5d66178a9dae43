query_sources += files('day.c', 'list.c')
query_sources += custom_target(output: 'listens-sql.c', command: embed, input: files(
  'sql/count-by-day.sql',
  'sql/day.sql',
  'sql/list.sql',
  'sql/top-artists.sql',
))
