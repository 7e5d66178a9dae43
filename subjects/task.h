/* A task is something that an agent does for each subject of one kind. */
#pragma once

#include "subjects/kind.h"
#include "subjects/task/work.h"

typedef struct {
    const char *name;
    const char *subject;         /* of a kind that is folded */
    const char *agent;           /* names the durable consumers, so it outlives releases */
    const LsEventType *woken_by; /* makes it due */
    const LsEventType *result;   /* ends a job */

    /* The rest is optional. */

    bool (*is_called_for)(
        const LsEvent *event);  /* which other events make it due, without waking its agent */
    const LsEventType *request; /* makes it due again; `redo` writes it */
    /* The statement that picks subjects for a mass redo, if query/sql/select-for-redo will not do. */
    const char *select_for_redo;
    /* If not every subject can be redone: the key under which a receipt counts the others, and the statement
     * that picks from the array $1 those that can. */
    struct {
        const char *lacking;
        const char *select;
    } needs;
    GTimeSpan interval; /* it is due again this long after each job */
    bool reads_long_fields;
    const char *setting; /* while this is off, the task cannot be asked for */

    /* An agent can limit and rest each queue. Without this there is one. */
    char *(*queue)(const void *state);
    /* For a task about which the kind's fold has rules of its own. */
    LsWork (*work)(const void *state);
} LsTask;

/* Ended by a row without one. */
extern const LsTask ls_tasks[];

/* NULL if there is none. */
const LsTask *ls_task_find(const char *name);

/* Such as "fetch, enrich or model"; with @for_redo, only those that can be redone. */
char *ls_task_choices(bool for_redo);

/* What is left of @task for a subject with @state, which was folded from @events. */
LsWork ls_task_work(const LsTask *task, const void *state, const GPtrArray *events);
