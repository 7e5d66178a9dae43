/* The stays and journeys of a span of time. They are not stored, so nothing can leave them out of date. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* An array of Leg, as openapi.yaml has it, in order of time and cut to the span. */
json_t *ls_stays_load(LsDb *db, gint64 since, gint64 until, bool with_paths, GError **error);

/* The answer of GET /v1/stays. Either time may be LS_TIME_NONE. */
json_t *ls_stays_list(LsDb *db, gint64 since, gint64 until, bool with_paths, GError **error);
