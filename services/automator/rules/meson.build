automator_sources += files('aging.c', 'batch.c', 'cause.c', 'refusals.c', 'rules.c')
automator_sources += custom_target(output: 'acting-sql.c', command: embed, input: files(
  'sql/earliest-rule.sql',
  'sql/saved-between.sql',
))
