project('lifestream', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DLS_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wvla', '-Wformat=2', '-Wmissing-prototypes', '-Wstrict-prototypes',
  '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-fstack-protector-strong',
  language: 'c')

# Headers are included by their path from here: "common/event.h".
root = include_directories('.')
glib = declare_dependency(dependencies: dependency('glib-2.0', version: '>= 2.74'), include_directories: root)
gio = dependency('gio-unix-2.0')
jansson = dependency('jansson')
icu = dependency('icu-uc')
curl = dependency('libcurl')
libm = cc.find_library('m')

# Compiles files into a program, as the GResources /lifestream/<their path in the tree>.
embed = [find_program('scripts/embed'), meson.project_source_root(), '@OUTPUT@', '@INPUT@']

# Each folder adds its programs here, so that they are built side by side, as they are installed.
programs = {}

subdir('proto')
subdir('extract')
subdir('common')
subdir('subjects')
subdir('subjects/token')
subdir('files')
subdir('meaning')
subdir('agent')
subdir('reader')
subdir('query')
subdir('commands')
subdir('import')
subdir('recovery')
subdir('web')
subdir('services/ingest')
subdir('services/fetcher')
subdir('services/enricher')
subdir('services/materializer')
subdir('services/connector')
subdir('services/searcher')
subdir('services/automator')
subdir('cli')

executables = {}
foreach name, program : programs
  executables += {name: executable(name, program['sources'], dependencies: program['dependencies'], install: true)}
endforeach

subdir('tests/unit')
subdir('tests/fuzz')
subdir('tests/sample-task')
