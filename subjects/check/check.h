/* A check: one walk over links, to find those that have died. It is a subject of its own, so that a link
 * about which there is nothing new gets no event. Each job takes a stretch of the links, in the order of
 * their ids. */
#pragma once

#include "subjects/task/work.h"

extern const LsEventType ls_check_requested;
extern const LsEventType ls_check_progressed;

#define LS_CHECK_PREFIX "check:"
#define LS_CHECK_MAX_NAMED 5000

typedef struct {
    const LsEvent *request; /* or NULL */
    const char *reached;    /* the id of the last link that it has done, or "" */
    gint64 finished_at;     /* or LS_TIME_NONE */
    const char *problem;    /* the last thing that got in its way, or NULL */
    guint checked, died, revived, failing, unsure;
    LsWork work;
} LsCheck;

/* These take an LsCheck, for the row of subjects/tasks.c. */
LsWork ls_check_work(const void *check);
char *ls_check_queue(const void *check);
