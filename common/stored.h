/* Single messages of the stream, as the JetStream API hands them out: {"seq", "time", "data"}. */
#pragma once

#include "common/stream.h"

/* The message that @request selects, or JSON's null if the stream has none. */
json_t *ls_stored_find(LsStream *stream, const json_t *request, GError **error);

/* NULL if @message holds no event that can be read. */
LsEvent *ls_stored_event(const json_t *message, LsLane lane);
