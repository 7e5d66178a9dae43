word_lists = []
foreach language : ['de', 'en', 'es', 'fr', 'it', 'ja', 'nl', 'pl', 'pt', 'ru', 'zh']
  word_lists += files('words' / language + '.txt')
endforeach

lexicon = custom_target('lexicon',
  input: word_lists,
  output: 'lexicon',
  command: [find_program('builtin/make-lexicon.py'), '@OUTPUT@',
    '/usr/share/wordnet', '/usr/share/perl5/Lingua/StopWords', '@INPUT@'])

enricher_resources = import('gnome').compile_resources('enricher-resources', 'enricher.gresource.xml',
  dependencies: lexicon)

subdir('builtin')

# All that needs no stream or database, for the tests and the benchmark too.
enricher_libraries = [meaning_dep, libm, cc.find_library('cld2'), cc.find_library('stemmer')]
enricher_dep = declare_dependency(
  link_whole: static_library('enricher',
    builtin_sources,
    'model/answer.c',
    'model/gate.c',
    'model/prompt.c',
    'model/reply.c',
    'plain.c',
    'tags/chores.c',
    'tags/lessons.c',
    'tags/word-vector.c',
    'vocabulary.c',
    enricher_resources,
    dependencies: enricher_libraries),
  dependencies: enricher_libraries)

enricher_sql = custom_target(output: 'enricher-sql.c', command: embed, input: files(
  'tags/sql/bearings.sql',
  'tags/sql/examples.sql',
  'tags/sql/find-doubles.sql',
  'tags/sql/look.sql',
  'tags/sql/news.sql',
  'tags/sql/sample.sql',
))

programs += {'lifestream-enricher': {
  'sources': [enricher_sql, files(
    'consult.c',
    'embedding.c',
    'library.c',
    'main.c',
    'model/client.c',
    'result.c',
    'study.c',
    'tags/choice.c',
    'tags/memory.c',
    'tags/spelling.c',
    'tags/suggestions.c',
    'worker.c',
  )],
  'dependencies': [enricher_dep, agent_dep],
}}

executable('enrich-pages', '../../bench/enrich-pages.c', dependencies: enricher_dep, build_by_default: false)
executable('learn-tags', '../../bench/learn-tags.c', dependencies: enricher_dep, build_by_default: false)
