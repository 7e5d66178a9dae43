select slug, to_slug, to_name from tag_aliases
