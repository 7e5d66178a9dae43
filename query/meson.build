query_sql = custom_target(output: 'query-sql.c', command: embed, input: files(
  'sql/cards.sql',
  'sql/count-entries.sql',
  'sql/count-roots.sql',
  'sql/count-tags-of.sql',
  'sql/find-change.sql',
  'sql/find-links.sql',
  'sql/get-event.sql',
  'sql/horizon.sql',
  'sql/languages.sql',
  'sql/list-dead-letters.sql',
  'sql/list-events.sql',
  'sql/list-tag-aliases.sql',
  'sql/list-tags.sql',
  'sql/members.sql',
  'sql/past-kin.sql',
  'sql/past-links.sql',
  'sql/progress.sql',
  'sql/rank-links.sql',
  'sql/sample-words.sql',
  'sql/select-for-redo.sql',
  'sql/status.sql',
))

query_sources = files(
  'card.c',
  'entry.c',
  'events.c',
  'links.c',
  'page.c',
  'past.c',
  'search/find.c',
  'search/match.c',
  'search/parse.c',
  'search/rank.c',
  'search/snippet.c',
  'search/term.c',
  'search/tsquery.c',
  'tags.c',
  'work.c',
)

query_dependencies = [common_dep]
subdir('export')
subdir('history')
subdir('public')

query_dep = declare_dependency(
  link_whole: static_library('query', query_sources, query_sql, dependencies: query_dependencies),
  dependencies: query_dependencies)
