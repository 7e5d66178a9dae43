/* Erasing forgotten events from the stream, at the places that the ledger knew of. */
#pragma once

#include "common/db.h"
#include "common/stream.h"

/* Erases for a moment, the messages of small forgets first. */
bool ls_erase_step(LsDb *db, LsStream *stream, GError **error);
