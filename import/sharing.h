/* Sharing a link after all, when the same file was first imported without its visibility. */
#pragma once

#include "import/entry.h"

/* Sets entry->stays_private and entry->shares_now for a batch whose outcomes are decided. */
bool ls_import_decide_sharing(const GPtrArray *batch, const LsKnown *known, LsDb *db, GError **error);
