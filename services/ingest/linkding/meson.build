ingest_sources += files(
  'answers.c',
  'bookmark.c',
  'bundles.c',
  'check.c',
  'fields.c',
  'lists.c',
  'routes.c',
  'shown.c',
  'singlefile.c',
  'syntax.c',
  'tags.c',
  'wire.c',
  'writes.c',
)
ingest_sources += custom_target(output: 'access-resources.c', command: embed, input: files(
  '../openapi.yaml',
  'sql/find-number.sql',
  'sql/get-numbers.sql',
  'sql/list-public.sql',
  'sql/list-tags.sql',
))
