ingest_sources = files(
  'auth.c',
  'edit.c',
  'listener.c',
  'main.c',
  'request.c',
  'routes/events.c',
  'routes/health.c',
  'routes/links.c',
  'routes/save.c',
  'routes/tags.c',
  'routes/work.c',
  'server.c',
  'supplied.c',
  'workers.c',
  'write.c',
)

programs += {
  'lifestream-ingest': {
    'sources': ingest_sources,
    'dependencies': [service_dep, query_dep, reader_dep, dependency('libmicrohttpd')],
  },
}
