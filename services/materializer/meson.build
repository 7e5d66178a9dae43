materializer_sql = custom_target(output: 'materializer-sql.c', command: embed, input: files(
  'migrations/001.sql',
  'sql/add-dead-letter.sql',
  'sql/begin-batch.sql',
  'sql/count-tags.sql',
  'sql/delete-rows.sql',
  'sql/lock-writers.sql',
  'sql/prepare-migrations.sql',
  'sql/record-migration.sql',
  'sql/register-subjects.sql',
))

materializer_sources = files(
  'batch.c',
  'changes.c',
  'main.c',
  'project-link.c',
  'project-tags.c',
  'project-task.c',
  'projection.c',
  'rows.c',
  'schema.c',
  'writer.c',
)

programs += {
  'lifestream-materializer': {'sources': [materializer_sources, materializer_sql], 'dependencies': [service_dep]},
}
