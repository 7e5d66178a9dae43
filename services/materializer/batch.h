/* Messages into the database. */
#pragma once

#include "common/consumer.h"
#include "common/db.h"

/* Puts each of @messages, which are of one lane, in the ledger or among the dead letters, and updates the
 * state. It fails only for a reason that is no message's fault, and may then be called again. */
bool ls_batch_store(LsDb *db, const GPtrArray *messages, GError **error);
