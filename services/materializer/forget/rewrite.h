/* Giving a table new files, which hold its present rows and nothing else. */
#pragma once

#include "common/db.h"

/* Readies a connection for the rest, and drops the copy that an earlier attempt may have left. */
bool ls_rewrite_prepare(LsDb *db, GError **error);

/* Rewrites @table, of the schema lifestream. Reads and writes go on, and wait for a moment at a time. */
bool ls_rewrite_by_copy(LsDb *db, const char *table, GError **error);

/* The same for a table that cannot be replaced. Reads and writes wait until it is done. */
bool ls_rewrite_in_place(LsDb *db, const char *table, GError **error);

/* Waits a little for the transactions to end that can see what has been deleted so far. A rewrite in place
 * would keep those rows for them. */
bool ls_rewrite_await_readers(LsDb *db, GError **error);
