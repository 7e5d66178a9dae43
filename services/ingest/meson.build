ingest_sources = files(
  'auth.c',
  'chunked.c',
  'commit.c',
  'compression.c',
  'connections.c',
  'main.c',
  'opds.c',
  'peer.c',
  'reply.c',
  'request.c',
  'routes/assets.c',
  'routes/backup.c',
  'routes/changes.c',
  'routes/checks.c',
  'routes/events.c',
  'routes/export.c',
  'routes/health.c',
  'routes/history.c',
  'routes/imports.c',
  'routes/life.c',
  'routes/links.c',
  'routes/notes.c',
  'routes/openapi.c',
  'routes/pictures.c',
  'routes/public.c',
  'routes/recovery.c',
  'routes/search.c',
  'routes/session.c',
  'routes/tags.c',
  'routes/tokens.c',
  'routes/versions.c',
  'routes/work.c',
  'server.c',
  'tail.c',
  'unread-body.c',
  'workers.c',
)

ingest_sources += web_resources
subdir('store')
subdir('linkding')
subdir('tokens')
subdir('life/calendar')
subdir('life/days')
subdir('life/listens')
subdir('life/measurements')
subdir('life/places')
subdir('automation/feeds')
subdir('automation/rules')
subdir('automation/webhooks')
subdir('automation/searches')
subdir('automation/opml')
subdir('mcp')

programs += {
  'lifestream-ingest': {
    'sources': ingest_sources,
    'dependencies': [commands_dep, import_dep, recovery_dep, dependency('libdeflate'), dependency('libsodium')],
  },
}
