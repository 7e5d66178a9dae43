unit_tests += {'ingest/keyring': [common_dep, declare_dependency(sources: keyring_sources)]}
