/* A todo's state: a pure function of the set of its events. Its truth lives elsewhere, so they apply in
 * the order that they occurred, however late each arrived. */
#pragma once

#include "common/event.h"

/* Points into the events. Strings are never NULL. */
typedef struct {
    const char *subject_id;
    const char *source;
    const char *title;
    const char *project;
    const char *due_at;
    char *const *labels;
    size_t label_count;
    gint64 created_at;
    gint64 modified_at;
    gint64 completed_at; /* LS_TIME_NONE while it is open */
    guint completions;   /* more than one if it recurs, or was reopened */
    bool deleted;
} LsTodo;

/* False if none of @events says anything of a todo. */
bool ls_todo_fold(const GPtrArray *events, LsTodo *todo);

/* open, completed or deleted */
const char *ls_todo_state(const LsTodo *todo);
