common_sources = files(
  'admin.c',
  'agent/claim.c',
  'agent/inbox.c',
  'agent/job.c',
  'annotation.c',
  'backup-parts.c',
  'backup.c',
  'catalog.c',
  'clock.c',
  'config.c',
  'db-values.c',
  'db.c',
  'error.c',
  'event/json.c',
  'event/make.c',
  'event/message-json.c',
  'event/parse.c',
  'event/rules.c',
  'event/struct-json.c',
  'event/summary.c',
  'event/wire.c',
  'http.c',
  'id.c',
  'json.c',
  'ledger-watch.c',
  'ledger.c',
  'link/fold.c',
  'link/imports.c',
  'link/tags.c',
  'link/visitor.c',
  'listener.c',
  'log.c',
  'loop.c',
  'metrics.c',
  'order.c',
  'service.c',
  'settings-file.c',
  'stream/announce.c',
  'stream/connection.c',
  'stream/consumer.c',
  'stream/follow.c',
  'stream/message.c',
  'stream/options.c',
  'stream/publish.c',
  'stream/request.c',
  'stream/scan.c',
  'tag-renames.c',
  'tag.c',
  'text.c',
  'todo.c',
  'undo.c',
  'url/host.c',
  'url/identity.c',
  'url/parts.c',
  'url/resolve.c',
  'url/typed.c',
)

common_sql = custom_target(output: 'common-sql.c', command: embed, input: files(
  'sql/claim-work.sql',
  'sql/fates.sql',
  'sql/histories.sql',
  'sql/latest-stamps.sql',
  'sql/release-work.sql',
  'sql/schema-version.sql',
  'sql/session.sql',
))

# Programs take only the objects that they use from the archive, and the linker drops unused libraries.
common_libraries = [glib, gio, jansson, icu, curl, libm, proto_dep,
  dependency('libcrypto'), dependency('libpq'), dependency('libnats'), dependency('libmicrohttpd')]
common_dep = declare_dependency(
  link_with: static_library('common', common_sources, dependencies: common_libraries),
  dependencies: common_libraries)

# Nothing refers to a resource by name, so the linker has to be told to keep it.
service_dep = declare_dependency(
  link_whole: static_library('common-sql', common_sql, dependencies: gio),
  dependencies: common_dep)

subdir('words')
