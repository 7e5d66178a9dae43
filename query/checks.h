/* Checks for dead links, and how far each has got. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* {"items"}: a check of the whole library that is under way, and then the latest. */
json_t *ls_checks_list(LsDb *db, GError **error);

/* Fails with LS_ERROR_NOT_FOUND if there is none. */
json_t *ls_checks_get(LsDb *db, const char *subject_id, GError **error);
