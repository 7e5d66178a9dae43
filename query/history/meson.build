query_sources += files('life.c', 'log.c', 'trace.c')
query_sources += custom_target(output: 'history-sql.c', command: embed, input: files(
  'sql/follow-forgetting.sql',
  'sql/get-subject.sql',
  'sql/log-state.sql',
  'sql/list-annotations.sql',
  'sql/list-todos.sql',
  'sql/list-trash.sql',
  'sql/plan-forgetting.sql',
  'sql/position.sql',
  'sql/read-log.sql',
  'sql/trace.sql',
))
