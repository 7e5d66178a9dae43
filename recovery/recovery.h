/* Making a backup, bringing one into this installation, and rebuilding the state. Every call blocks, and may
 * be repeated after it failed. */
#pragma once

#include "common/backup.h"
#include "common/db.h"
#include "common/stream.h"
#include "subjects/token/keyring.h"

typedef struct {
    LsDb *db;
    LsStream *stream;
    LsKeyring *keyring;
} LsRecovery;

/* What loading @backup would do that the owner has to agree to, as an array of the effects that
 * docs/recovery.md lists. Adds to @added the number of events that are new here. Writes nothing. */
json_t *ls_recovery_plan(const LsRecovery *recovery, LsBackupReader backup, gint64 *added, GError **error);

/* Returns once the ledger has all of @backup, and the store its files. With @more, the agents go on waiting
 * for a further piece, which may be empty. */
bool ls_recovery_load(const LsRecovery *recovery, LsBackupReader backup, bool more, gint64 *added,
                      GError **error);

/* Gives @send the ledger up to the position @end, and then its @files. False unless the backup is whole. */
bool ls_recovery_back_up(LsDb *db, gint64 end, bool files,
                         bool (*send)(const char *bytes, size_t length, void *data), void *data);

/* Checks the state against the ledger's @events or so, and mends it if it is to @repair. Gives @report the
 * running totals after each step, until the last, an error, or its returning false. */
void ls_recovery_rebuild(LsStream *stream, bool repair, gint64 events,
                         bool (*report)(const json_t *totals, void *data), void *data);
