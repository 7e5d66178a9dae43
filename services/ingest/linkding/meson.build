linkding_syntax = files('syntax.c')

ingest_sources += linkding_syntax + files(
  '../tokens/keyring.c',
  '../tokens/sync.c',
  'bookmark.c',
  'check.c',
  'fields.c',
  'lists.c',
  'routes.c',
  'singlefile.c',
  'tags.c',
  'wire.c',
  'writes.c',
)
ingest_sources += custom_target(output: 'access-resources.c', command: embed, input: files(
  '../tokens/list-events.sql',
  'sql/find-number.sql',
  'sql/find-tagged.sql',
  'sql/get-numbers.sql',
  'sql/list-public.sql',
  'sql/list-tags.sql',
))
