web_files += files(
  'decisions.js',
  'feeds.css',
  'inbox.js',
  'item-row.js',
  'opml.js',
  'screen.js',
  'settings.js',
  'steady.js',
  'subscribe.js',
  'subscriptions.js',
  'swipe.js',
  'waiting.js',
)
