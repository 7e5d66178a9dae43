web_files += files(
  'chart.js',
  'events.js',
  'filters.js',
  'screen.js',
  'temperature.js',
  'todos.js',
)
