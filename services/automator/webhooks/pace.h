/* When to try a receiver again, and which failures are worth an event. Times are monotonic. None of this is
 * stored, so a restart tries at once.
 *
 * Any failure rests the receiver, for up to a minute. An event that was offered and not taken is also put
 * aside, for up to ten minutes, so that one which the receiver cannot stomach holds up no other. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool delivered;
    bool offered;         /* the request went out */
    unsigned http_status; /* 0 if there was no answer */
    GTimeSpan asked_wait; /* by Retry-After */
    char reason[160];     /* never has the address */
} LsAttempt;

typedef struct LsPace LsPace;

/* @failure is what the log says is wrong with the receiver, or NULL. */
LsPace *ls_pace_new(const char *failure);
void ls_pace_free(LsPace *pace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsPace, ls_pace_free)

typedef struct {
    bool record;   /* the attempt is news */
    bool hopeless; /* it has failed often enough that what has waited a day may be given up */
} LsVerdict;

LsVerdict ls_pace_note(LsPace *pace, const char *event_id, const LsAttempt *attempt, gint64 now);

/* The log no longer says that the receiver fails, so its next failure is news. */
void ls_pace_unrecord(LsPace *pace);

/* For an event of which it is too early to say whether it is wanted. */
void ls_pace_postpone(LsPace *pace, const char *event_id, gint64 now);

/* The event waits no longer. */
void ls_pace_forget(LsPace *pace, const char *event_id);

bool ls_pace_is_resting(const LsPace *pace, gint64 now);

/* Lends @ids those of the events that are put aside. */
void ls_pace_list_aside(const LsPace *pace, gint64 now, GPtrArray *ids);

/* The next time at which either of those two changes, or G_MAXINT64. */
gint64 ls_pace_next_change(const LsPace *pace, gint64 now);
