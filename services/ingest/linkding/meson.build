ingest_sources += files('routes.c', '../tokens/keyring.c', '../tokens/sync.c')
ingest_sources += custom_target(output: 'access-sql.c', command: embed, input: files(
  '../tokens/list-events.sql',
))
