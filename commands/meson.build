# What a person can ask for. Nothing here knows of HTTP.
commands_sources = files(
  'annotate.c',
  'asked.c',
  'bulk.c',
  'caller.c',
  'check.c',
  'edit.c',
  'emit.c',
  'forget-span.c',
  'forget.c',
  'order.c',
  'outbox.c',
  'place.c',
  'renew.c',
  'save.c',
  'saver.c',
  'selection.c',
  'status.c',
  'supplied.c',
  'tags.c',
  'tasks.c',
  'token-change.c',
  'undo.c',
  'upload.c',
  'versions.c',
  'write.c',
)

commands_sql = custom_target(output: 'commands-sql.c', command: embed, input: files(
  'sql/count-checkable.sql',
  'sql/find-kinds.sql',
  'sql/find-tagged.sql',
  'sql/last-tag-deletion.sql',
  'sql/latest-stamps.sql',
  'sql/plan-span.sql',
  'sql/survey-span.sql',
))

subdir('feeds')
subdir('rules')
subdir('webhooks')
subdir('searches')

commands_dep = declare_dependency(
  link_whole: static_library('commands', commands_sources, commands_sql, dependencies: common_dep),
  dependencies: [files_dep, keyring_dep, query_dep, reader_dep, service_dep])
