/* Erasing the files that forgotten events named, and those that no event came to name.
 *
 * That the ledger does not name a file is never the reason: it may be empty, or half refilled. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

/* Notes the files of @events, in the transaction that erases those. */
bool ls_doom_files(LsDb *db, const GPtrArray *events, GError **error);

/* Starts a thread that makes one pass, if files are @doomed or it is time to look for unnamed ones. Does
 * nothing while there is one. */
void ls_erase_files(LsStream *stream, bool doomed);
