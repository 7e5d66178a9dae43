query_sql = custom_target(output: 'query-sql.c', command: embed, input: files(
  'sql/cards.sql',
  'sql/checks.sql',
  'sql/count-entries.sql',
  'sql/count-roots.sql',
  'sql/count-tags-of.sql',
  'sql/entry-parts.sql',
  'sql/estimate-pictures.sql',
  'sql/find-change.sql',
  'sql/get-address.sql',
  'sql/get-event.sql',
  'sql/get-events.sql',
  'sql/lacking-pictures.sql',
  'sql/list-dead-letters.sql',
  'sql/list-events.sql',
  'sql/list-tag-aliases.sql',
  'sql/list-tags.sql',
  'sql/members.sql',
  'sql/past-kin.sql',
  'sql/past-links.sql',
  'sql/progress.sql',
  'sql/select-for-redo.sql',
  'sql/status.sql',
))

query_sources = files(
  'card.c',
  'checks.c',
  'day-sources.c',
  'entry.c',
  'events.c',
  'forgiving.c',
  'links.c',
  'note.c',
  'page.c',
  'past.c',
  'pictures.c',
  'search/find.c',
  'search/list.c',
  'search/match.c',
  'search/parse.c',
  'search/searcher.c',
  'search/sieve.c',
  'search/snippet.c',
  'tag-advice.c',
  'tags.c',
  'versions.c',
  'work.c',
  'xml.c',
)

# The searcher needs only this much.
term_dep = declare_dependency(
  link_with: static_library('term', 'search/term.c', 'search/term-json.c', dependencies: common_dep),
  dependencies: common_dep)

query_dependencies = [markdown_dep, term_dep]
subdir('export')
subdir('history')
subdir('public')
subdir('calendar')
subdir('days')
subdir('listens')
subdir('measurements')
subdir('places')
subdir('feeds')
subdir('nearness')
subdir('rules')
subdir('webhooks')
subdir('searches')

query_dep = declare_dependency(
  link_whole: static_library('query', query_sources, query_sql, dependencies: query_dependencies),
  dependencies: query_dependencies)
