query_sources += files('links.c', 'render.c')
query_sources += custom_target(output: 'public-sql.c', command: embed,
  input: files('sql/find-shared.sql', 'sql/list-shared.sql'))
