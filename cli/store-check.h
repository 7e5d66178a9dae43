/* Having the server check its store of files. The client must be open. */
#pragma once

#include "common/json.h"

/* The last line of totals, with an array of the `problems` that came before it. @sha256 is NULL for all
 * files. */
json_t *ls_store_check(const char *sha256, bool quick, GError **error);

/* What doctor says of the store. */
char *ls_store_examine(bool quick, GError **error);
