/* Events as JSON, under the names that SQL uses too. */
#pragma once

#include "common/event.h"
#include "common/json.h"

json_t *ls_event_to_json(const LsEvent *event);

/* The message's own fields that are set, and the keys of extra_json. */
json_t *ls_event_payload_json(const LsEvent *event);

/* Reads a whole event; @defaults fills in what it leaves out. If @defaults names a token, the event has
 * come through the edge, and may choose neither its token nor its received_at. */
LsEvent *ls_event_from_json(json_t *object, const LsDraft *defaults, GError **error);

/* ls_event_new() with the payload as a JSON object. */
LsEvent *ls_event_from_payload(const LsDraft *draft, json_t *payload, GError **error);
