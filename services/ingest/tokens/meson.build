ingest_sources += files('keyring.c', 'pass.c', 'sync.c')
ingest_sources += custom_target(output: 'tokens-sql.c', command: embed, input: files('list-events.sql'))
