fetcher_libraries = [reader_dep, dependency('libssl')]
fetcher_dep = declare_dependency(
  link_with: static_library('fetcher',
    'body.c', 'canonical.c', 'fetch.c', 'gather.c', 'guard.c', 'headers.c', 'hosts.c', 'issuers.c', 'landing.c',
    'parts.c', 'proxy.c', 'route.c', 'session.c', 'signs.c', 'succession.c', 'target.c', 'verdict.c',
    dependencies: fetcher_libraries),
  dependencies: fetcher_libraries)

subdir('pictures')

fetcher_sql = custom_target(output: 'fetcher-sql.c', command: embed, input: files(
  'sql/check-is-due.sql',
  'sql/links-to-check.sql',
  'sql/shown-page.sql',
  'sql/witnesses.sql',
))

fetcher_sources = files('check.c', 'check-schedule.c', 'main.c', 'peek.c', 'record.c', 'reread.c', 'shown.c')
subdir('feeds')

programs += {
  'lifestream-fetcher': {'sources': [fetcher_sources, fetcher_sql], 'dependencies': [fetcher_dep, pictures_dep, feeds_dep, agent_dep]},
}

executable('judge-pages', '../../bench/judge-pages.c', dependencies: fetcher_dep, build_by_default: false)
