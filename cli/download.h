/* Saving a long answer in a file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef bool (*LsFileCheck)(const char *name, void *data, GError **error);

/* Performs the client's prepared call into "@name.partial-XXXXXX", which replaces @name only once it is
 * whole, on the disk and passed by @check, which may be NULL. */
bool ls_download_whole(const char *name, LsFileCheck check, void *data, GError **error);
