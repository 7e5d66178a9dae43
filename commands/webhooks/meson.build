commands_sources += files('webhooks.c')
