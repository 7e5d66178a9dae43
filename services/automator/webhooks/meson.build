webhook_logic = files('message.c', 'pace.c')
automator_sources += [webhook_logic, files('post.c', 'receiver.c', 'records.c', 'webhooks.c')]
automator_sources += custom_target(output: 'delivery-sql.c', command: embed, input: files(
  'sql/busy.sql',
  'sql/expired.sql',
  'sql/failure.sql',
  'sql/next.sql',
  'sql/take-turn.sql',
))
