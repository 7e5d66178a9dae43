/* What an agent still has to do of one task for one subject. */
#pragma once

#include "common/event.h"

typedef struct {
    const LsEvent *cause; /* NULL if nothing */
    gint64 due_at;
    gint64 deferred_at; /* when it began to wait for due_at; 0 if it is due at once */
    guint round;        /* the jobs so far, if it recurs */
    guint attempts;
    gint64 failing_since; /* the first failed attempt; 0 before it */
    const char *reason;   /* why the last attempt failed, or NULL */
} LsWork;

LsWork ls_work_caused_by(const LsEvent *cause);

/* @now is by PostgreSQL's clock, as the work's own times are. */
bool ls_work_is_due(const LsWork *work, gint64 now);

bool ls_work_is_answered(const LsWork *work, const LsEvent *event);

/* The task that a work.deferred or work.failed is about; NULL for other events. */
const char *ls_work_task_of(const LsEvent *event);

/* Applies a work.deferred about the task of @work. */
void ls_work_defer(LsWork *work, const LsEvent *event);
