automator_sources += files('webhooks.c')
