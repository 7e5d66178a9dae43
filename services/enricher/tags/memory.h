/* Keeps a sample of the links that the user has tagged in step with the library. Its size is bounded, so
 * neither memory nor the time for a page grows with the library. For one thread. */
#pragma once

#include "common/db.h"
#include "services/enricher/tags/lessons.h"

typedef struct LsDrawing LsDrawing;

typedef struct {
    LsLessons *lessons[LS_SPACES];
    /* Sets of keys. They are replaced and never changed, so another thread may keep a reference. */
    GHashTable *deleted;
    GHashTable *import_tags;

    char *model;
    char *epoch; /* changes when the tables may have without an event */
    gint64 position;
    gint64 last_seen; /* the ledger's end at the last look */
    gint64 true_at;   /* the monotonic time at which the last update began, if it succeeded */

    bool is_outdated;   /* what it has still holds, but a new sample would be better */
    LsDrawing *drawing; /* of that, or NULL */
    gint64 next_drawing_at;
} LsMemory;

/* Afterwards it knows all that the ledger had at the monotonic time @since. But when many links of a large
 * library change, a thread draws a new sample, and the old one serves until then. @model may be NULL. */
bool ls_memory_update(LsMemory *memory, LsDb *db, const char *model, gint64 since, GError **error);

/* The same, unless events are still coming in: for when nobody waits. */
bool ls_memory_update_if_quiet(LsMemory *memory, LsDb *db, const char *model, GError **error);

/* Where pages in @language, which may be NULL, are compared. */
LsSpace ls_memory_space(const LsMemory *memory, const char *language);
