/* The feeds that the user follows. An address may hold a secret, so it is null unless @with_address. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* One page with all of them, by title, and how many items are "waiting" in all. */
json_t *ls_feeds_list(LsDb *db, bool with_address, GError **error);

json_t *ls_feeds_get(LsDb *db, const char *subject_id, bool with_address, GError **error);

/* For the status: an array, which is empty if the database does not answer. */
json_t *ls_feeds_failing(LsDb *db);
