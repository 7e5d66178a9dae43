select slug, given_as, to_slug, binds_machines and tag_sought(given_as) <> given_as from tag_aliases
