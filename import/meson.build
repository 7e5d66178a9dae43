import_read_libraries = [common_dep, extract_dep, dependency('libarchive'), dependency('liblz4'),
  cc.find_library('csv', has_headers: 'csv.h')]
import_read_dep = declare_dependency(
  link_with: static_library('import-read',
    'read/archive.c',
    'read/cells.c',
    'read/csv.c',
    '../common/date.c',
    'read/folders.c',
    'read/foreign.c',
    'read/formats/browser.c',
    'read/formats/instapaper.c',
    'read/formats/karakeep.c',
    'read/formats/lifestream.c',
    'read/formats/linkwarden.c',
    'read/formats/matter.c',
    'read/formats/netscape.c',
    'read/formats/omnivore.c',
    'read/formats/pinboard.c',
    'read/formats/plain.c',
    'read/formats/pocket-csv.c',
    'read/formats/pocket-html.c',
    'read/formats/raindrop.c',
    'read/formats/readeck.c',
    'read/formats/readwise.c',
    'read/formats/url-list.c',
    'read/formats/wallabag.c',
    'read/headless.c',
    'read/json.c',
    'read/listens.c',
    'read/markup.c',
    'read/read.c',
    'read/record.c',
    'read/row.c',
    'read/slice.c',
    'read/source.c',
    dependencies: import_read_libraries),
  dependencies: import_read_libraries)

import_sources = files(
  'calendar.c',
  'entry.c',
  'importer.c',
  'known.c',
  'listens.c',
  'log.c',
  'own.c',
  'report.c',
  'restore.c',
  'sharing.c',
  'withdraw.c',
)
import_sources += custom_target(output: 'import-sql.c', command: embed, input: files(
  'sql/count-gone.sql',
  'sql/find-links.sql',
  'sql/find-listens.sql',
  'sql/find-saves.sql',
  'sql/list-imports.sql',
  'sql/select-for-cancel.sql',
  'sql/select-for-undo.sql',
  'sql/uses-tags.sql',
))

subdir('gpx')

import_dep = declare_dependency(
  link_whole: static_library('import', import_sources, dependencies: import_read_libraries),
  dependencies: [commands_dep, import_read_dep])
