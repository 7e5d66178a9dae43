/* A folder of dated backups. The client must be open. */
#pragma once

#include "cli/backup/backup.h"

/* Takes a backup, and only then deletes the old ones beyond LIFESTREAM_BACKUP_KEEP. Returns its path. */
char *ls_backup_folder_add(const char *folder, LsBackupTaken *taken, GError **error);

/* Adds one whenever the newest is LIFESTREAM_BACKUP_HOURS old, until a signal ends the process. */
G_NORETURN void ls_backup_folder_tend(const char *folder);
