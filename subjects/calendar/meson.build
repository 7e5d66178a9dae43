subjects_sources += files('appointment.c', 'changes.c', 'events.c', 'kind.c', 'known.c', 'listing.c')
subjects_sources += custom_target(output: 'calendar-sql.c', command: embed, input: files(
  'sql/forgotten.sql',
  'sql/known.sql',
))
