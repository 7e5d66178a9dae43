reader_dep = declare_dependency(
  link_with: static_library('reader', 'reading.c', dependencies: common_dep),
  dependencies: common_dep)
