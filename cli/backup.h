/* Taking a backup from a server. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Puts the file in place only once it is whole, checked and on the disk. The client must be open. */
bool ls_backup_download(const char *path, guint64 *records, GError **error);
