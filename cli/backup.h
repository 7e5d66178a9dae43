/* Backup files, and taking one from a server. */
#pragma once

#include "common/backup.h"

/* Checks the whole file, which @reader then points into. */
GMappedFile *ls_backup_map(const char *path, LsBackupReader *reader, GError **error);

/* Puts the file in place only once it is whole, checked and on the disk. The client must be open. */
bool ls_backup_download(const char *path, guint64 *records, GError **error);
