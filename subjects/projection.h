/* From a subject's events to its rows. Pure: what is here knows neither the database nor the batch. */
#pragma once

#include "common/rows.h"
#include "subjects/kind.h"

/* The tables that hold folded state, ended by NULL. The first is `subjects`. */
const char *const *ls_folded_tables(void);

/* How many links have a tag from each LsTagOrigin. */
typedef struct {
    gint64 links[3];
} LsTagCount;

struct LsProjection {
    LsRows *tables; /* in the order of ls_folded_tables() */

    /* Tags cross subjects, so they come from outside and go there. */
    const LsTagRenames *renames; /* or NULL */
    GHashTable *tag_counts;      /* or NULL: a tag's identity, a line feed and its name, to LsTagCount */
    int tag_weight;              /* what each of the subject's tags adds there */

    /* Of the subject that is being projected. */
    const char *subject_id;
    char *display_name;     /* a kind may set it, and it is freed */
    const char *visibility; /* a kind may set it */
};

LsProjection ls_projection_new(void);
void ls_projection_clear(LsProjection *projection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsProjection, ls_projection_clear)

/* Replaces the rows with those of @history: the events of one subject_id, in any order. */
void ls_project(const GPtrArray *history, LsProjection *projection);

/* Begins a row of @table with its subject_id. */
LsRow ls_projection_row(LsProjection *projection, const char *table);

/* Adds the @text of a long field of @event. If that is abridged, the row only says which event it was. */
void ls_row_long_text(LsRow row, const char *column, const LsEvent *event, const char *text);
