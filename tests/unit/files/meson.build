unit_tests += {
  'files/store': [files_dep],
  'files/headers': [glib, declare_dependency(sources: store_headers)],
}
