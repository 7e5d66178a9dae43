/* Bringing a backup into this installation. Both calls block, and either may be repeated after it failed. */
#pragma once

#include "common/backup.h"
#include "common/db.h"
#include "common/stream.h"
#include "services/ingest/tokens/keyring.h"

typedef struct {
    LsDb *db;
    LsStream *stream;
    LsKeyring *keyring;
} LsRecovery;

/* What loading @backup would do that the owner has to agree to, as an array of the effects that
 * docs/recovery.md lists. Adds to @added the number of events that are new here. Writes nothing. */
json_t *ls_recovery_plan(const LsRecovery *recovery, LsBackupReader backup, gint64 *added, GError **error);

/* Returns once the ledger has all of @backup. With @more, the agents go on waiting for a further piece. */
bool ls_recovery_load(const LsRecovery *recovery, LsBackupReader backup, bool more, gint64 *added,
                      GError **error);
