/* When the bulk lane has its turn at the database, and for how long. The live lane never waits for more than
 * the batch that is under way. Pure; times are monotonic. */
#pragma once

#include "common/event.h"

typedef struct {
    gint64 bulk_due_at; /* no bulk batch begins before this */
    gint64 last_bulk_at;
    gint64 yields_until;
} LsTurns;

typedef struct {
    LsLane lane;
    const LsEvent *last; /* NULL if it could not be read */
    bool was_full;
    gint64 start, end;
} LsStoredBatch;

void ls_turns_note(LsTurns *turns, const LsStoredBatch *batch);

/* What the usual size of a batch in @lane is divided by just now. */
guint ls_turns_share(const LsTurns *turns, LsLane lane, gint64 now);
