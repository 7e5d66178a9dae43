web_files += files(
  'assistant.js',
  'devices.js',
  'export.js',
  'general.js',
  'health.js',
  'import-queue.js',
  'import.js',
  'line.js',
  'pictures.js',
  'screen.js',
  'tags.js',
  'upkeep.js',
)
