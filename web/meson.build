web_files = files(
  'app.css',
  'app.js',
  'core/api.js',
  'core/changes.js',
  'core/dom.js',
  'core/format.js',
  'core/head-start.js',
  'core/icons.js',
  'core/keys.js',
  'core/live.js',
  'core/messages.js',
  'core/pictures.js',
  'core/preferences.js',
  'core/reach.js',
  'core/router.js',
  'core/session.js',
  'icon.png',
  'icon.svg',
  'index.html',
  'manifest.webmanifest',
  'parts/age.js',
  'parts/choice.js',
  'parts/copyable.js',
  'parts/dialog.js',
  'parts/empty.js',
  'parts/feed.js',
  'parts/forget-span.js',
  'parts/shell.js',
  'parts/sign-in.js',
  'parts/tabs.js',
  'parts/tag-field.js',
  'parts/toast.js',
  'parts/trace.js',
  'parts/vocabulary.js',
  'parts/windowed-list.js',
  'public.css',
  'styles/base.css',
  'styles/controls.css',
  'styles/library.css',
  'styles/measurements.css',
  'styles/panels.css',
  'styles/pictures.css',
  'styles/reader.css',
  'styles/shell.css',
  'styles/calendar.css',
  'styles/timeline.css',
)
subdir('library')
subdir('offline')
subdir('reader')
subdir('settings')
subdir('timeline')
subdir('feeds')
subdir('rules')
subdir('webhooks')
subdir('searches')

print_version = 'cat "$@" | sha256sum | xargs printf \'#define LS_WEB_VERSION "%.16s"%.0s\''

web_resources = [
  custom_target(output: 'web.c', command: embed, input: web_files),
  custom_target(output: 'version.h', command: ['sh', '-c', print_version, 'sh', '@INPUT@'], input: web_files,
                capture: true),
]
