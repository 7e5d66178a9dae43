/* The one exception to append-only: erasing what a subject.forgotten covers, from the ledger and the state.
 * The stream's copies are left to the reconciler. */
#pragma once

#include "common/db.h"

/* Runs in the transaction that has just stored the events above @position, @tombstones saying whether
 * any of them is a subject.forgotten. */
bool ls_forget_sweep(LsDb *db, gint64 position, bool tombstones, GError **error);
