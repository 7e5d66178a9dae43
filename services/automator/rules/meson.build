automator_sources += files('aging.c', 'batch.c', 'cause.c', 'merges.c', 'refusals.c', 'rules.c')
automator_sources += custom_target(output: 'acting-sql.c', command: embed, input: files(
  'sql/earliest-rule.sql',
  'sql/refused-tags.sql',
  'sql/saved-between.sql',
))
