subdir('describe')
subdir('up')

# What needs no server, and so has unit tests.
cli_words_dep = declare_dependency(sources: files('short-id.c', 'suggest.c'))

cli_sources = describe_sources + files(
  'action.c',
  'add.c',
  'annotate.c',
  'changes.c',
  'check.c',
  'client.c',
  'codec.c',
  'download.c',
  'edit.c',
  'emit.c',
  'entry.c',
  'export-folder.c',
  'export.c',
  'extract.c',
  'history.c',
  'id.c',
  'import-files.c',
  'import.c',
  'input.c',
  'links.c',
  'login.c',
  'main.c',
  'mcp.c',
  'misuse.c',
  'model.c',
  'named.c',
  'nats.c',
  'note.c',
  'open.c',
  'path.c',
  'pictures.c',
  'print.c',
  'probe.c',
  'recovery.c',
  'redone.c',
  'saving.c',
  'short-id-expand.c',
  'status.c',
  'store-check.c',
  'subject.c',
  'tags.c',
  'token.c',
  'trace.c',
  'undo.c',
  'versions.c',
  'work.c',
)
subdir('backup')
subdir('life/calendar')
subdir('life/days')
subdir('life/listens')
subdir('life/measurements')
subdir('life/places')
subdir('life/todos')
subdir('automation/feeds')
subdir('automation/rules')
subdir('automation/webhooks')
subdir('automation/searches')

programs += {'lifestream': {'sources': cli_sources + up_sources + recovery_parts, 'dependencies': [cli_words_dep, files_dep, service_dep, extract_dep, meaning_dep]}}
