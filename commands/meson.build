commands_sources = files(
  'order.c',
)

commands_sql = custom_target(output: 'commands-sql.c', command: embed, input: files(
  'sql/latest-stamps.sql',
))

commands_dep = declare_dependency(
  link_whole: static_library('commands', commands_sources, commands_sql, dependencies: common_dep),
  dependencies: [query_dep, service_dep])
