gpx_libraries = [common_dep, dependency('libxml-2.0', include_type: 'system')]
gpx_read_dep = declare_dependency(
  link_with: static_library('gpx-read', 'read.c', dependencies: gpx_libraries),
  dependencies: gpx_libraries)

import_read_libraries += gpx_read_dep
import_sources += files('import.c')
import_sources += custom_target(output: 'gpx-sql.c', command: embed, input: files('find-known.sql'))
