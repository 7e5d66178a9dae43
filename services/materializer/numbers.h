/* The integer ids of links and tags. A clash makes one depend on the order of arrival, so they are not a
 * fold. */
#pragma once

#include "common/db.h"

/* Numbers what @events, which are new to the ledger and in its order, mention for the first time. */
bool ls_numbers_assign(LsDb *db, const GPtrArray *events, GError **error);

/* Drops the numbers of links and tags that have been forgotten. Call it once their rows are gone. */
bool ls_numbers_release(LsDb *db, GError **error);
