query_dependencies += [extract_dep, dependency('libarchive')]
query_sources += files('commonmark.c', 'csv.c', 'export.c', 'html.c', 'jsonl.c', 'markdown.c')
query_sources += custom_target(output: 'export-sql.c', command: embed,
  input: files('sql/has-long-cards.sql', 'sql/links.sql', 'sql/renames.sql'))
