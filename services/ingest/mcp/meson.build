mcp_pure_sources = files('answer.c', 'arguments.c', 'origin.c')
ingest_sources += mcp_pure_sources + files(
  'call.c',
  'change.c',
  'day.c',
  'find.c',
  'measurements.c',
  'read.c',
  'routes.c',
  'rpc.c',
  'tags.c',
  'tools.c',
)
ingest_sources += custom_target(output: 'mcp-resources.c', command: embed, input: files('tools.json'))
