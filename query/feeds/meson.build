query_sources += files('feeds.c', 'items.c')
query_sources += custom_target(output: 'feeds-sql.c', command: embed, input: files(
  'sql/count-items.sql',
  'sql/list-failing.sql',
  'sql/list-feeds.sql',
  'sql/list-items.sql',
))
