pictures_dep = declare_dependency(
  link_with: static_library('pictures', 'addresses.c', 'album.c', 'fill.c', 'task.c', dependencies: fetcher_dep),
  sources: custom_target(output: 'pictures-sql.c', command: embed, input: files('sql/find-known.sql')),
  dependencies: [fetcher_dep, agent_dep])
