/* The integer ids of links and tags. A clash makes one depend on the order of arrival, so they are not a
 * fold. */
#pragma once

#include "common/db.h"

/* Numbers what @events, which are new to the ledger and in its order, mention for the first time. */
bool ls_numbers_assign(LsDb *db, const GPtrArray *events, GError **error);

/* After a forget: frees the numbers of what @events mention, and of @subject_ids, unless they are still in
 * use. */
bool ls_numbers_release(LsDb *db, const GPtrArray *events, const GPtrArray *subject_ids, GError **error);
