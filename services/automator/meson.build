automator_sources = files('main.c')
subdir('rules')
subdir('webhooks')

programs += {'lifestream-automator': {'sources': automator_sources, 'dependencies': [commands_dep, agent_dep, curl]}}
