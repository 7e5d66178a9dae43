syndication_libraries = [common_dep, extract_dep]
syndication_dep = declare_dependency(
  link_with: static_library('syndication',
    'discover.c', 'found.c', 'json-feed.c', 'outlines.c', 'parse.c', 'rss-atom.c', 'values.c', 'xml.c',
    dependencies: syndication_libraries),
  dependencies: syndication_libraries)

programs += {'lifestream-feed-reader': {'sources': files('main.c'), 'dependencies': [syndication_dep, sandbox_dep]}}
