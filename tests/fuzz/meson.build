# tests/fuzz/run builds this with clang, which alone can link it.
executable('fuzz', 'targets.c',
  dependencies: [calendar_dep, syndication_dep, reader_dep, picture_dep, pictures_dep, extract_dep,
    import_read_dep, enricher_dep, query_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false)
