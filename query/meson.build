query_sql = custom_target(output: 'query-sql.c', command: embed, input: files(
  'sql/cards.sql',
  'sql/get-event.sql',
  'sql/list-dead-letters.sql',
  'sql/list-events.sql',
  'sql/list-links.sql',
  'sql/list-tags.sql',
  'sql/progress.sql',
  'sql/select-for-redo.sql',
  'sql/status.sql',
  'sql/tag-spellings.sql',
))

query_sources = files(
  'entry.c',
  'events.c',
  'links.c',
  'page.c',
  'tags.c',
  'work.c',
)

query_dependencies = [common_dep, words_dep]
subdir('export')
subdir('history')

query_dep = declare_dependency(
  link_whole: static_library('query', query_sources, query_sql, dependencies: query_dependencies),
  dependencies: query_dependencies)
