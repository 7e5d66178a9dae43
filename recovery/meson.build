# Judging and loading a backup. Nothing here knows of HTTP.
recovery_parts = files('parts.c')
recovery_sources = recovery_parts + files('erasures.c', 'links.c', 'load.c', 'missing.c', 'plan.c', 'tokens.c')
recovery_sources += custom_target(output: 'recovery-sql.c', command: embed, input: files(
  'sql/describe-ledger.sql',
  'sql/find-erased.sql',
  'sql/find-tombstones.sql',
  'sql/list-shared.sql',
))
