# Each folder adds `name: dependencies`; the test is <name>.c, a GLib test program.
unit_tests = {}

subdir('common')
subdir('files')
subdir('meaning')
subdir('subjects')
subdir('extract')
subdir('fetcher')
subdir('pictures')
subdir('enricher')
subdir('query')
subdir('searcher')
subdir('import')
subdir('ingest')
subdir('cli')
subdir('connector')
subdir('calendar')
subdir('days')
subdir('listens')
subdir('measurements')
subdir('places')
subdir('feeds')
subdir('polling')
subdir('rules')
subdir('webhooks')
subdir('searches')

foreach name, dependencies : unit_tests
  test(name, executable('test-' + name.underscorify(), name + '.c', dependencies: dependencies, build_by_default: false),
    protocol: 'tap',
    timeout: 120,
    env: {'LIFESTREAM_TEST_SHARED': meson.project_source_root() / '..' / 'shared'})
endforeach
