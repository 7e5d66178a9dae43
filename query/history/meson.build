query_sources += files('ids.c', 'life.c', 'log.c', 'trace.c')
query_sources += custom_target(output: 'history-sql.c', command: embed, input: files(
  'sql/complete-correlation.sql',
  'sql/complete-event.sql',
  'sql/complete-subject.sql',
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
