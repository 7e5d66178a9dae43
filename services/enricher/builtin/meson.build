builtin_sources = files(
  'builtin.c',
  'language.c',
  'lexicon.c',
  'phrases.c',
  'prose.c',
  'scan.c',
  'subjects.c',
  'summary.c',
  'usage.c')
