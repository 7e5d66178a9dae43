materializer_sources += files('queue.c')
materializer_sources += custom_target(output: 'queue-sql.c', command: embed, input: files(
  'sql/enqueue.sql',
  'sql/follow-changes.sql',
  'sql/settle.sql',
))
