web_files += files(
  'geometry.js',
  'gestures.js',
  'map.js',
  'naming.js',
  'places.css',
  'screen.js',
)
