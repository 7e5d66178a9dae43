/* How the sources deal with what happened a while ago. */
#pragma once

#include "common/db.h"
#include "common/event.h"

/* Old news travels in the bulk lane, so that filling a gap holds up nothing that is happening now. */
LsLane ls_past_lane(gint64 occurred_at);

/* Reads the time that @statement selects. If that is null, the source is new, and its place is as far back
 * as the settings ask. @is_new may be NULL. */
bool ls_past_place(LsDb *db, const char *statement, LsParams params, gint64 *place, bool *is_new,
                   GError **error);

/* What a source held when it was first polled is an import, however recent. Moves to the bulk lane those of
 * @events, from @first on, that occurred until @met_at. */
void ls_past_import(GPtrArray *events, guint first, gint64 met_at);
