materializer_sql = custom_target(output: 'materializer-sql.c', command: embed, input: files(
  'migrations/001.sql',
  'migrations/002.sql',
  'migrations/003.sql',
  'sql/add-dead-letter.sql',
  'sql/assign-numbers.sql',
  'sql/begin-batch.sql',
  'sql/count-tags.sql',
  'sql/delete-rows.sql',
  'sql/lock-writers.sql',
  'sql/prepare-migrations.sql',
  'sql/record-migration.sql',
  'sql/register-subjects.sql',
  'sql/store-readings.sql',
))

materializer_sources = files(
  'batch.c',
  'changes.c',
  'main.c',
  'numbers.c',
  'project-annotation.c',
  'project-link.c',
  'project-search.c',
  'project-tags.c',
  'project-task.c',
  'project-todo.c',
  'projection.c',
  'rows.c',
  'schema.c',
  'writer.c',
)

programs += {
  'lifestream-materializer': {'sources': [materializer_sources, materializer_sql], 'dependencies': [service_dep, words_dep]},
}
