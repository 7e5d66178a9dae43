web_files += files(
  'copy.js',
  'highlights.js',
  'marks.js',
  'notices.js',
  'place.js',
  'screen.js',
)
