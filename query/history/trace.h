/* What led to what. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* The causal trees around @id, which names a correlation, an event or a subject:
 * {"roots": [node], "events": count, "truncated"}, where a node is an event without its payload, with
 * "summary", "failure", "elapsed_ms" since its cause, and "children". */
json_t *ls_trace(LsDb *db, const char *id, GError **error);
