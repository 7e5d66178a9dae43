up_sources = files(
  'data-dir.c',
)
