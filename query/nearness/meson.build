query_sources += files('inbox.c', 'meaning.c', 'words.c')
query_sources += custom_target(output: 'nearness-sql.c', command: embed, input: files(
  'list-kept.sql',
  'list-recent-items.sql',
))
