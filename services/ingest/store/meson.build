store_headers = files('headers.c')
ingest_sources += store_headers + files('delivery.c', 'routes.c')
ingest_sources += custom_target(output: 'store-sql.c', command: embed, input: files(
  'find-file.sql',
  'find-shared-file.sql',
))
