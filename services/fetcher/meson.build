fetcher_libraries = [reader_dep, dependency('libssl')]
fetcher_dep = declare_dependency(
  link_with: static_library('fetcher',
    'body.c', 'canonical.c', 'fetch.c', 'gather.c', 'guard.c', 'headers.c', 'hosts.c', 'issuers.c', 'landing.c',
    'parts.c', 'proxy.c', 'route.c', 'session.c', 'target.c', 'verdict.c',
    dependencies: fetcher_libraries),
  dependencies: fetcher_libraries)

subdir('pictures')

programs += {'lifestream-fetcher': {'sources': files('main.c', 'peek.c'), 'dependencies': [fetcher_dep, pictures_dep, agent_dep]}}
