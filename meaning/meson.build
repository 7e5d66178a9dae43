meaning_dep = declare_dependency(
  link_with: static_library('meaning', 'api.c', 'embedder.c', 'provider.c', 'vector.c', dependencies: common_dep),
  dependencies: common_dep)
