up_sources = files(
  'child.c',
  'data-dir.c',
  'doctor.c',
  'nats.c',
  'port.c',
  'postgres.c',
  'probes.c',
  'services.c',
  'settings.c',
  'supervisor.c',
  'up.c',
)
