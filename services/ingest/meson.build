ingest_sources = files(
  'auth.c',
  'crowd.c',
  'edit.c',
  'linger.c',
  'main.c',
  'outflow.c',
  'peer.c',
  'reply.c',
  'request.c',
  'routes/assets.c',
  'routes/backup.c',
  'routes/changes.c',
  'routes/events.c',
  'routes/export.c',
  'routes/health.c',
  'routes/history.c',
  'routes/life.c',
  'routes/links.c',
  'routes/openapi.c',
  'routes/public.c',
  'routes/recovery.c',
  'routes/save.c',
  'routes/session.c',
  'routes/tags.c',
  'routes/tokens.c',
  'routes/work.c',
  'selection.c',
  'server.c',
  'supplied.c',
  'tail.c',
  'workers.c',
  'write.c',
)

ingest_sources += [web_resources, import_sources, recovery_sources]
ingest_dependencies = [commands_dep, import_read_dep, reader_dep]
subdir('linkding')
subdir('tokens')

programs += {
  'lifestream-ingest': {
    'sources': ingest_sources,
    'dependencies': ingest_dependencies,
  },
}
