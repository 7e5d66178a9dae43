files_dep = declare_dependency(
  link_with: static_library('files', 'folder.c', 'hash.c', 'place.c', 'spool.c', 'store.c', dependencies: common_dep),
  dependencies: common_dep)
