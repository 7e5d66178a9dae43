/* The folders of a JSON export that lists them apart from its links, each with an id and its parent's. */
#pragma once

#include "import/read/source.h"

/* Reads the objects of @array, but for their member @contents. */
json_t *ls_folders_read(LsSpan array, const char *contents);

/* Adds the names on the way to the folder @id, the outermost first. */
void ls_folders_add_path(const json_t *folders, const char *id, GPtrArray *names);
