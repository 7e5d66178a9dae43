files_sources = files('folder.c', 'hash.c', 'holds.c', 'place.c', 's3-answer.c', 's3.c', 'spool.c', 'store.c')
files_dep = declare_dependency(
  link_with: static_library('files', files_sources, dependencies: common_dep),
  dependencies: common_dep)
