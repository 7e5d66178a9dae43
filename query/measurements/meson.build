query_sources += files('days.c', 'series.c', 'thermometers.c')
query_sources += custom_target(output: 'measurements-sql.c', command: embed, input: files(
  'sql/has-series.sql',
  'sql/list-readings.sql',
  'sql/list-series.sql',
  'sql/summarise-all.sql',
  'sql/summarise-readings.sql',
))
