# Making, judging and loading a backup, and rebuilding. Nothing here knows of HTTP.
recovery_parts = files('parts.c')
recovery_sources = recovery_parts + files(
  'back-up.c',
  'erasures.c',
  'files.c',
  'links.c',
  'load.c',
  'missing.c',
  'plan.c',
  'rebuild.c',
  'tokens.c',
  'webhooks.c',
)
recovery_sources += custom_target(output: 'recovery-sql.c', command: embed, input: files(
  'sql/describe-ledger.sql',
  'sql/find-erased.sql',
  'sql/find-tombstones.sql',
  'sql/is-file-named.sql',
  'sql/list-files.sql',
  'sql/list-shared.sql',
))

recovery_dep = declare_dependency(
  link_whole: static_library('recovery', recovery_sources, dependencies: common_dep),
  dependencies: [files_dep, keyring_dep, query_dep, service_dep])
