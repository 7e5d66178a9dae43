/* Taking an import back. Both calls block, and return counts of what they told; ls_outbox_confirm() then says
 * whether the ledger has all of it. */
#pragma once

#include "commands/outbox.h"

json_t *ls_import_cancel(LsDb *db, LsOutbox *outbox, const char *id, GError **error);
json_t *ls_import_undo(LsDb *db, LsOutbox *outbox, const char *id, GError **error);
