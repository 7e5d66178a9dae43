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
    'vocabulary.c',
    enricher_resources,
    dependencies: enricher_libraries),
  dependencies: enricher_libraries)

programs += {'lifestream-enricher': {
  'sources': files('consult.c', 'library.c', 'main.c', 'model/client.c', 'result.c'),
  'dependencies': [enricher_dep, agent_dep],
}}

executable('enrich-pages', '../../bench/enrich-pages.c', dependencies: enricher_dep, build_by_default: false)
