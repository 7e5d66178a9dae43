sanitized = get_option('b_sanitize') == 'none' ? [] : ['-DLS_SANITIZED']

reader_libraries = [common_dep, files_dep, dependency('libdeflate'), dependency('libisal'), article_dep]
reader_dep = declare_dependency(
  link_with: static_library('reader', 'calendar.c', 'child.c', 'picture.c', 'pool.c', 'reader.c', 'reading.c', 'source.c',
    'wire.c', 'feed/client.c',
    c_args: sanitized,
    dependencies: reader_libraries),
  dependencies: reader_libraries)

sandbox_libraries = [glib, dependency('libseccomp')]
sandbox_dep = declare_dependency(
  link_with: static_library('sandbox', 'sandbox.c', 'serve.c', c_args: sanitized, dependencies: sandbox_libraries),
  dependencies: sandbox_libraries)

subdir('calendar')
subdir('feed')
subdir('picture')

programs += {
  'lifestream-reader': {'sources': files('main.c'), 'dependencies': [reader_dep, sandbox_dep, extract_dep]},
}
