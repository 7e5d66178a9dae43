query_sources += files('appointments.c', 'days.c')
query_sources += custom_target(output: 'calendar-sql.c', command: embed, input: files(
  'sql/count.sql',
  'sql/during.sql',
  'sql/get.sql',
  'sql/list.sql',
))
