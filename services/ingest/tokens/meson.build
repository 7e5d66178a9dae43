sign_in_sources = files('browser-name.c', 'code.c')
ingest_sources += sign_in_sources + files('sync.c')
ingest_sources += custom_target(output: 'tokens-sql.c', command: embed, input: files('list-events.sql', 'now.sql'))
