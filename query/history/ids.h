/* Completing the beginning of an id. */
#pragma once

#include "common/db.h"

/* {"items": [{"id", "name"}]}: the first few ids that begin with @prefix. @of is "subject", "event" or
 * "correlation". */
json_t *ls_ids_complete(LsDb *db, const char *of, const char *prefix, GError **error);
