up_sources = files(
  'child.c',
  'data-dir.c',
  'doctor.c',
  'ledger.c',
  'move.c',
  'nats.c',
  'port.c',
  'postgres-programs.c',
  'postgres.c',
  'probes.c',
  'services.c',
  'settings.c',
  'supervisor.c',
  'up.c',
)
up_sources += custom_target(
  output: 'up-sql.c',
  command: embed,
  input: files('sql/admit-reader.sql', 'sql/count-missing.sql', 'sql/in-step.sql', 'sql/take-tally.sql'),
)
