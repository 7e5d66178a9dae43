keyring_sources = files('browser-name.c', 'code.c', 'keyring.c')
ingest_sources += keyring_sources + files('change.c', 'sync.c')
ingest_sources += custom_target(output: 'tokens-sql.c', command: embed, input: files('list-events.sql', 'now.sql'))
