/* An entry as a Markdown document with YAML front matter. */
#pragma once

#include "common/json.h"

/* Adds those of the entry's `files` that it refers to, each at its ls_export_file_path(), to the array
 * @files.
 */
GString *ls_document_new(const json_t *entry, json_t *files);
