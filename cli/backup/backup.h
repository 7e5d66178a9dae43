/* Backup files, and taking one from a server. */
#pragma once

#include "cli/backup/files.h"

/* Checks the whole file, which @reader then points into. */
GMappedFile *ls_backup_map(const char *path, LsBackupReader *reader, GError **error);

typedef struct {
    bool files_beside; /* what is wanted: the files beside the backup, and not in it */
    guint64 records;
    LsFileCounts files;
} LsBackupTaken;

/* Puts the file in place only once it and its files are whole, checked and on the disk. The client must be
 * open. */
bool ls_backup_download(const char *path, LsBackupTaken *taken, GError **error);

/* Says on standard error if any of @files is lost, and what to do: @advice. */
void ls_backup_report_lost(LsFileCounts files, const char *advice);
