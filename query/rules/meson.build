query_sources += files('rules.c')
query_sources += custom_target(output: 'rules-sql.c', command: embed, input: files(
  'sql/list-edited.sql',
  'sql/list-rules.sql',
))
