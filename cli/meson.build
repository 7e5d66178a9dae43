subdir('up')

cli_sources = files(
  'add.c',
  'client.c',
  'codec.c',
  'entry.c',
  'extract.c',
  'id.c',
  'input.c',
  'links.c',
  'main.c',
  'print.c',
  'status.c',
  'tags.c',
  'work.c',
)

programs += {'lifestream': {'sources': cli_sources + up_sources, 'dependencies': [service_dep, extract_dep]}}
