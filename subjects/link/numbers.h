/* The integer ids of links and tags, for clients that know no others. A clash makes one depend on another
 * subject, so they are not a fold. */
#pragma once

#include "common/db.h"

/* Numbers what @events, which are new to the ledger, mention for the first time. */
bool ls_numbers_assign(LsDb *db, const GPtrArray *events, GError **error);

/* After a forget: frees the numbers of what @events mention, and of @subject_ids, unless they are still in
 * use. */
bool ls_numbers_release(LsDb *db, const GPtrArray *events, const GPtrArray *subject_ids, GError **error);
