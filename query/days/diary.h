/* What the user did on a day, put into a diary's lines. */
#pragma once

#include "query/days/source.h"

/* An event that still counts, with what its subject is now. Texts may be NULL. */
typedef struct {
    const char *type; /* the event's, or "more" for .count events of the type .kind that were left out */
    gint64 occurred_at;
    const char *change;     /* its correlation id */
    const char *subject_id; /* of the entry or the todo; NULL for a change to .count links */
    const char *name;
    const char *kind;    /* link, note or file */
    const char *context; /* a link's site, or a todo's project */
    const char *note;
    const char *text; /* a note's beginning, or a highlight's quote */
    const char *tags;
    json_t *payload;
    guint count;
    bool is_older; /* the entry was in the library before this day */
    bool imported;
} LsDeed;

/* Items, for @deeds in the order of time. */
json_t *ls_diary_write(const LsDeed *deeds, size_t count, const char *date);
