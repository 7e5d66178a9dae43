/* The store, held against the files that the log names. Every call blocks. */
#pragma once

#include "common/backup.h"
#include "common/db.h"
#include "files/store.h"

typedef struct {
    const char *sha256;
    guint64 size;
    const char *subject_id; /* one that names it */
} LsNamedFile;

/* Gives @visit each once, in the order of their names, until it fails. With @only, just that one. */
bool ls_named_files_each(LsDb *db, const char *only,
                         bool (*visit)(const LsNamedFile *file, void *data, GError **error), void *data,
                         GError **error);

/* Whether anything names @sha256, or any file if that is NULL. */
bool ls_named_files_exist(LsDb *db, const char *sha256, bool *named, GError **error);

/* Gives @report the lines that docs/files.md describes, until the last or its returning false. */
void ls_recovery_check_files(LsDb *db, const char *only, bool quick,
                             bool (*report)(const json_t *line, void *data), void *data);

/* Stores what @fd holds as the file @sha256. LS_ERROR_NOT_FOUND unless the log names it, so nothing that was
 * forgotten comes back. */
bool ls_recovery_put_file(LsDb *db, const char *sha256, int fd, GError **error);

/* The same for the files in @backup, whose events the ledger has. */
bool ls_recovery_load_files(LsDb *db, LsBackupReader backup, GError **error);
