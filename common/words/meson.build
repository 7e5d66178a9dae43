words_libraries = [common_dep, cc.find_library('stemmer')]
words_dep = declare_dependency(
  link_with: static_library('words', files('document.c', 'scan.c', 'searchable.c', 'stem.c'),
    dependencies: words_libraries),
  dependencies: words_libraries)
