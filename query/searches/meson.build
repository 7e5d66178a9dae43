query_sources += files('feed.c', 'searches.c', 'tree.c')
query_sources += custom_target(output: 'searches-sql.c', command: embed, input: files(
  'sql/find-feed.sql',
  'sql/list-uses.sql',
  'sql/list.sql',
))
