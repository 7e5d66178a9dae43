/* An edit may name what it does not change: a form sends all its fields, and a device may be behind. */
#pragma once

#include "common/event.h"
#include "common/json.h"

/* @edit is the payload of the event @id in a link's @history. Takes out of it the fields that had those
 * values already. */
void ls_edit_drop_idle(json_t *edit, const GPtrArray *history, const char *id);
