web_files += files(
  'anchor.js',
  'annotations.js',
  'copy.js',
  'highlights.js',
  'letters.js',
  'marks.js',
  'next.js',
  'notices.js',
  'place.js',
  'position.js',
  'related.js',
  'screen.js',
)
