subdir('describe')
subdir('up')

cli_sources = describe_sources + files(
  'add.c',
  'backup-folder.c',
  'backup.c',
  'client.c',
  'codec.c',
  'download.c',
  'edit.c',
  'emit.c',
  'entry.c',
  'export.c',
  'extract.c',
  'history.c',
  'id.c',
  'import.c',
  'input.c',
  'life.c',
  'links.c',
  'login.c',
  'main.c',
  'nats.c',
  'open.c',
  'path.c',
  'print.c',
  'probe.c',
  'recovery.c',
  'status.c',
  'subject.c',
  'tags.c',
  'token.c',
  'trace.c',
  'when.c',
  'work.c',
)

programs += {'lifestream': {'sources': cli_sources + up_sources, 'dependencies': [service_dep, extract_dep]}}
