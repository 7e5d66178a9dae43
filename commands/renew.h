/* Importing again, on purpose, what was forgotten. */
#pragma once

#include "common/db.h"

/* The id of an erased event is refused for good, and an import that derives its ids makes the same ones
 * again. This replaces each such one of @events by a copy under the next id in a chain that starts from its
 * own, so that a further import still counts once. */
bool ls_renew_forgotten(LsDb *db, GPtrArray *events, GError **error);
