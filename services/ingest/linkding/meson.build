ingest_sources += files(
  '../tokens/keyring.c',
  '../tokens/sync.c',
  'bookmark.c',
  'check.c',
  'fields.c',
  'lists.c',
  'routes.c',
  'singlefile.c',
  'syntax.c',
  'tags.c',
  'wire.c',
  'writes.c',
)
ingest_sources += custom_target(output: 'access-resources.c', command: embed, input: files(
  '../openapi.yaml',
  '../tokens/list-events.sql',
  'sql/find-number.sql',
  'sql/find-tagged.sql',
  'sql/get-numbers.sql',
  'sql/list-public.sql',
  'sql/list-tags.sql',
))
