query_sources += files('webhooks.c')
query_sources += custom_target(output: 'webhooks-sql.c', command: embed, input: files('sql/list.sql'))
