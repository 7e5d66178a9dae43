commands_sources += files('inbox.c', 'subscribe.c')
commands_sources += custom_target(output: 'feed-commands-sql.c', command: embed, input: files(
  'sql/find-feed.sql',
  'sql/select-items.sql',
))
