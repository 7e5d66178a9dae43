/* The files of a backup: in it, or in a folder beside it that the backups of one folder share. */
#pragma once

#include "common/backup.h"

#define LS_BACKUP_FILES_FOLDER "lifestream-files"

typedef struct {
    guint named;  /* by the backup's events */
    guint lost;   /* of those, missing or damaged */
    guint copied; /* just now */
} LsFileCounts;

/* Reads those in @backup, and those beside its @path unless that is NULL. */
LsFileCounts ls_backup_files_check(const char *path, LsBackupReader backup);

/* The rest need the client to be open. */

/* Downloads those that are not beside it yet. */
bool ls_backup_files_fetch(const char *path, LsBackupReader backup, LsFileCounts *counts, GError **error);

/* Deletes those beside the backup at @path that no backup in its folder names. */
bool ls_backup_files_prune(const char *path, GError **error);

/* Sends those that the server's log names and its store lacks, or has damaged. Those that stay so are lost.
 * It calls @still_at_it about once a minute. */
bool ls_backup_files_restore(const char *path, LsBackupReader backup, bool (*still_at_it)(GError **error),
                             LsFileCounts *counts, GError **error);
