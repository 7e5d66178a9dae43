web_files += files(
  'chart.js',
  'drawings.js',
  'events.js',
  'filters.js',
  'screen.js',
  'temperature.js',
  'todos.js',
)
subdir('calendar')
subdir('days')
subdir('listens')
subdir('measurements')
subdir('places')
