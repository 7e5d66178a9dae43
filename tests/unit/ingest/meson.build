unit_tests += {'ingest/keyring': [keyring_dep, declare_dependency(sources: sign_in_sources)]}
