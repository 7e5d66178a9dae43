article_dep = declare_dependency(
  link_with: static_library('article', 'article.c', dependencies: glib),
  dependencies: glib)

entities = custom_target('entities',
  output: 'entities.inc',
  command: [find_program('html/list-entities.py')],
  capture: true)

extract_libraries = [article_dep, gio, icu, jansson, libm, dependency('libxml-2.0', include_type: 'system')]
extract_sources = files(
  'charset.c',
  'extract.c',
  'text.c',
  'html/entities.c',
  'html/names.c',
  'html/page.c',
  'html/scan.c',
  'html/tree.c',
  'html/trim.c',
)

extract_dep = declare_dependency(
  link_with: static_library('extract', extract_sources, entities, dependencies: extract_libraries),
  dependencies: extract_libraries)
