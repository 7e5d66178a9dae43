/* The places that the user has named. */
#pragma once

#include "common/db.h"
#include "common/json.h"
#include "subjects/place/spot.h"

/* An array of them all, by name. */
json_t *ls_places_load(LsDb *db, GError **error);

/* With "last_seen_at". */
json_t *ls_places_get(LsDb *db, const char *subject_id, GError **error);

/* Lends the one of @places that @spot is in, or NULL. Of several it is the smallest, and then the nearest. */
json_t *ls_places_at(const json_t *places, LsSpot spot);

/* The members "latitude" and "longitude", each NAN if it is no number. */
LsSpot ls_spot_from_json(const json_t *object);
