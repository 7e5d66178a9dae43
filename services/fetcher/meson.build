fetcher_dep = declare_dependency(
  link_with: static_library('fetcher',
    'body.c', 'fetch.c', 'guard.c', 'headers.c', 'hosts.c', 'landing.c', 'proxy.c', 'route.c', 'session.c',
    'target.c', 'verdict.c',
    dependencies: reader_dep),
  dependencies: reader_dep)

programs += {'lifestream-fetcher': {'sources': files('main.c', 'peek.c'), 'dependencies': [fetcher_dep, agent_dep]}}
