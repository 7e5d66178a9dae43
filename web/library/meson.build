web_files += files(
  'actions.js',
  'describe.js',
  'editor.js',
  'filter.js',
  'past.js',
  'row.js',
  'save.js',
  'screen.js',
  'search-box.js',
  'selection.js',
  'tag-list.js',
  'tools.js',
)
