crypto = dependency('libcrypto')

common_sources = files(
  'error.c',
)

# Programs take only the objects that they use from the archive, and the linker drops unused libraries.
common_libraries = [glib, gio, jansson, icu, curl, crypto, proto_dep,
  dependency('libpq'), dependency('libnats')]
common_dep = declare_dependency(
  link_with: static_library('common', common_sources, dependencies: common_libraries),
  dependencies: common_libraries)
