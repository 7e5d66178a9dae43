/* lifestream export --to: a folder of Markdown that follows the library. */
#pragma once

#include "common/json.h"

/* Reads the export at @path on the server into @folder. The answer has the counts "written", "unchanged",
 * "moved" and "missing_files", and the names of the documents that were left because they are "edited". */
json_t *ls_export_to_folder(const char *path, const char *folder, GError **error);
