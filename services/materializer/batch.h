/* Messages into the database. */
#pragma once

#include "common/consumer.h"
#include "common/db.h"
#include "common/id.h"

/* Puts each of @messages in the ledger or among the dead letters, and updates the
 * state. It fails only for a reason that is no message's fault, and may then be called again. */
bool ls_batch_store(LsDb *db, const GPtrArray *messages, GError **error);

/* The id of its event; or, if it has none, one made from the bytes. */
LsUuid ls_batch_message_id(const LsMessage *message);
