/* The one exception to append-only: erasing what a subject.forgotten covers, from the ledger and the state.
 * It leaves requests for the same in the stream and in PostgreSQL's files, which forget/ serves. */
#pragma once

#include "common/db.h"

/* Runs in the transaction that has just stored the events above @position, @tombstones saying whether
 * any of them is a subject.forgotten. */
bool ls_forget_sweep(LsDb *db, gint64 position, bool tombstones, GError **error);

/* Erases a little more of a subject that was too large for its tombstone's transaction. */
bool ls_forget_step(LsDb *db, GError **error);

/* Records where the stream has @messages, whose events the ledger has or had, so that forgetting finds them
 * without reading all of it. Runs under the writer's lock. */
bool ls_forget_note_repeats(LsDb *db, const GPtrArray *messages, GError **error);
