/* Todoist tells how a task is now. What happened to it is the difference from what the ledger knows. */
#pragma once

#include "common/event.h"
#include "common/json.h"

#define LS_TODOIST "todoist"

typedef struct {
    const char *id;
    const json_t *task;        /* NULL if Todoist did not mention it */
    bool all_mentioned;        /* so a task that was not mentioned is no longer open */
    const json_t *completions; /* entries of the activity log, each for one occurrence; may be NULL */
    const json_t *projects;    /* their names by id */
    gint64 forgotten_at;       /* or LS_TIME_NONE */
    gint64 now;                /* for a change that Todoist does not date */
} LsTaskNews;

/* Adds to @events those that make @history, the task's events so far, agree with @news. */
void ls_task_changes_add(GPtrArray *events, const GPtrArray *history, const LsTaskNews *news);
