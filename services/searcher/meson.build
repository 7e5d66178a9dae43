searcher_sql = custom_target(output: 'searcher-sql.c', command: embed, input: files(
  'sql/create-index.sql',
  'sql/end-turn.sql',
  'sql/look.sql',
  'sql/next-events.sql',
  'sql/take-turn.sql',
))

# All that needs no stream or database, for the tests too.
searcher_libraries = [common_dep, meaning_dep, dependency('sqlite3'), dependency('libxxhash')]
searcher_dep = declare_dependency(
  link_whole: static_library('searcher',
    'checksums.c',
    'exact.c',
    'forgiving.c',
    'hints.c',
    'hits.c',
    'index.c',
    'items.c',
    'matches.c',
    'nearness.c',
    'postings.c',
    'store.c',
    'vectors.c',
    'vocabulary.c',
    searcher_sql,
    dependencies: searcher_libraries),
  dependencies: [searcher_libraries, term_dep])

programs += {'lifestream-searcher': {
  'sources': files('embedding.c', 'folder.c', 'follow.c', 'main.c', 'server.c', 'upkeep.c'),
  'dependencies': [searcher_dep, service_dep],
}}
