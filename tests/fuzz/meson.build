# tests/fuzz/run builds this with clang, which alone can link it.
ingest = '../../services/ingest/'
executable('fuzz',
  'answers.c', 'events.c', 'imports.c', 'pages.c', 'requests.c', 'subscriptions.c', 'targets.c', 'typed.c',
  mcp_pure_sources, store_headers, ingest + 'life/places/sealed.c', ingest + 'tokens/browser-name.c',
  ingest + 'mcp/call.c', ingest + 'mcp/rpc.c', ingest + 'mcp/tools.c',
  custom_target(output: 'mcp-resources.c', command: embed, input: files(ingest + 'mcp/tools.json')),
  dependencies: [calendar_dep, syndication_dep, reader_dep, picture_dep, pictures_dep, extract_dep,
    import_read_dep, gpx_read_dep, enricher_dep, connector_dep, meaning_dep, commands_dep, dependency('libsodium')],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false)
