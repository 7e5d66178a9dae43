query_dependencies += [extract_dep, files_dep, dependency('libarchive'), dependency('zlib')]
query_sources += files(
  'book/chapter.c',
  'book/container.c',
  'book/epub.c',
  'book/xhtml.c',
  'commonmark.c',
  'csv.c',
  'document.c',
  'export.c',
  'files.c',
  'folder.c',
  'html.c',
  'jsonl.c',
  'markdown.c',
)
query_sources += custom_target(output: 'export-sql.c', command: embed,
  input: files('book/book.css', 'sql/has-long-cards.sql', 'sql/links.sql', 'sql/renames.sql'))
