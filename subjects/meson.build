subjects_sources = files(
  'annotation/annotation.c',
  'annotation/events.c',
  'annotation/kind.c',
  'any/events.c',
  'any/span.c',
  'any/undo.c',
  'check/kind.c',
  'files.c',
  'import/events.c',
  'link/edit-words.c',
  'link/events.c',
  'link/fields.c',
  'link/findings.c',
  'link/fold.c',
  'link/id.c',
  'link/imports.c',
  'link/kind.c',
  'link/meaning.c',
  'link/named.c',
  'link/numbers.c',
  'link/order.c',
  'link/pages.c',
  'link/own.c',
  'link/pictures.c',
  'link/public-title.c',
  'link/rows.c',
  'link/ruled.c',
  'link/saves.c',
  'link/searchable.c',
  'link/states.c',
  'link/tags.c',
  'link/visitor.c',
  'projection.c',
  'tags/doubles.c',
  'tags/events.c',
  'tags/kind.c',
  'tags/load.c',
  'tags/renames.c',
  'tags/slug.c',
  'task/events.c',
  'task/kind.c',
  'task/task.c',
  'task/work.c',
  'temperature/events.c',
  'temperature/kind.c',
  'todo/events.c',
  'todo/kind.c',
  'todo/todo.c',
  'token/events.c',
  'words/scan.c',
  'words/searchable.c',
  'words/stem.c',
)
subjects_statements = []
subdir('calendar')
subdir('feed')
subdir('listen')
subdir('measurement')
subdir('place')
subdir('rule')
subdir('saved-search')
subdir('webhook')

subjects_tables = files('kinds.c', 'tasks.c')

subjects_sql = custom_target(output: 'subjects-sql.c', command: embed, input: subjects_statements + files(
  'any/sql/find-spans.sql',
  'calendar/sql/forgotten.sql',
  'calendar/sql/known.sql',
  'link/sql/assign-numbers.sql',
  'link/sql/release-numbers.sql',
  'link/sql/select-for-pictures.sql',
  'link/sql/select-for-redo.sql',
  'link/sql/select-with-source.sql',
  'measurement/sql/stand-for-sensors.sql',
))

# common/ asks subjects/kinds.c which types of event there are, so the two are linked together.
subjects_libraries = [plumbing_dep, cc.find_library('stemmer')]
common_dep = declare_dependency(
  link_with: static_library('subjects', subjects_sources, subjects_tables, dependencies: subjects_libraries),
  dependencies: subjects_libraries)

# Nothing refers to a resource by name, so the linker has to be told to keep it.
service_dep = declare_dependency(
  link_whole: static_library('common-sql', common_sql, subjects_sql, dependencies: gio),
  dependencies: common_dep)
