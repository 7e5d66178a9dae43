automator_sources = files('follower.c', 'main.c', 'place.c')
automator_sources += custom_target(output: 'automator-sql.c', command: embed, input: files(
  'sql/look.sql',
  'sql/next-news.sql',
))
subdir('rules')
subdir('webhooks')

programs += {'lifestream-automator': {'sources': automator_sources, 'dependencies': [commands_dep, agent_dep, curl]}}
