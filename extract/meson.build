article_dep = declare_dependency(
  link_with: static_library('article', 'article.c', dependencies: glib),
  dependencies: glib)

markdown_libraries = [glib, dependency('md4c'), dependency('md4c-html')]
markdown_dep = declare_dependency(
  link_with: static_library('markdown-cost', 'formats/markdown-cost.c', dependencies: markdown_libraries),
  dependencies: markdown_libraries)

entities = custom_target('entities',
  output: 'entities.inc',
  command: [find_program('html/list-entities.py')],
  capture: true)

model = import('gnome').compile_resources('model-resource', 'model/model.gresource.xml',
  source_dir: 'model',
  c_name: 'ls_model')

extract_libraries = [
  article_dep, gio, icu, jansson, libm, markdown_dep,
  dependency('libxml-2.0', include_type: 'system'),
]
extract_sources = files(
  'address.c',
  'charset.c',
  'extract.c',
  'garbled.c',
  'next-part.c',
  'onward.c',
  'text.c',
  'content/amend.c',
  'content/anchors.c',
  'content/body.c',
  'content/copy.c',
  'content/cues.c',
  'content/embeds.c',
  'content/fellows.c',
  'content/glance.c',
  'content/images.c',
  'content/judge.c',
  'content/mend.c',
  'content/outline.c',
  'content/plain.c',
  'content/recipe.c',
  'content/review.c',
  'content/slots.c',
  'content/units.c',
  'content/wants.c',
  'formats/markdown.c',
  'formats/pdf/blocks.c',
  'formats/pdf/columns.c',
  'formats/pdf/letters.c',
  'formats/pdf/lines.c',
  'formats/pdf/margins.c',
  'formats/pdf/poppler.c',
  'formats/pdf/write.c',
  'formats/plain.c',
  'html/attributes.c',
  'html/entities.c',
  'html/formula.c',
  'html/names.c',
  'html/page.c',
  'html/preloaded.c',
  'html/scan.c',
  'html/tree.c',
  'html/trim.c',
  'html/unseen.c',
  'meta/byline.c',
  'meta/date.c',
  'meta/declared.c',
  'meta/kind.c',
  'meta/linked-data.c',
  'meta/listing.c',
  'meta/metadata.c',
  'meta/phrases.c',
  'meta/title.c',
  'model/model.c',
  'model/table.c',
  'model/words.c',
  'platforms/platforms.c',
  'platforms/script-data.c',
  'platforms/video.c',
  'threads/excerpt.c',
  'threads/posts.c',
  'threads/selector.c',
  'threads/signs.c',
  'threads/thread.c',
)

extract_dep = declare_dependency(
  link_with: static_library('extract', extract_sources, entities, model, dependencies: extract_libraries),
  dependencies: extract_libraries)

shared_module('probe', 'train/probe.c', dependencies: extract_dep, build_by_default: false)
