web_files += files(
  'drawings.js',
  'events.js',
  'filters.js',
  'screen.js',
  'todos.js',
)
subdir('calendar')
subdir('days')
subdir('listens')
subdir('measurements')
subdir('places')
