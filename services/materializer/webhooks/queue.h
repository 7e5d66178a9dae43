/* Keeps the table of what webhooks have yet to be sent. An event joins it in the transaction that stores it,
 * and leaves with the event that says what became of it. So a ledger that is filled again from the stream
 * ends with the same queue, and nothing that a backup brings is ever in it. */
#pragma once

#include "common/db.h"

/* @news are the LsMessages whose events have just been stored, above @position. */
bool ls_webhook_queue_update(LsDb *db, const GPtrArray *news, gint64 position, bool has_webhooks,
                             GError **error);
