unit_tests += {'ingest/keyring': [keyring_dep, declare_dependency(sources: sign_in_sources)]}
unit_tests += {'ingest/mcp': [query_dep, declare_dependency(sources: mcp_pure_sources)]}
