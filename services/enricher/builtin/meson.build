builtin_sources = files(
  'brief.c',
  'builtin.c',
  'cues.c',
  'language.c',
  'lexicon.c',
  'phrases.c',
  'prose.c',
  'scan.c',
  'sense.c',
  'sentence.c',
  'subjects.c',
  'summary.c',
  'usage.c')
