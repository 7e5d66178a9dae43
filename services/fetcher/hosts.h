/* Politeness: each host has a line in which requests wait their turn, live ones first. */
#pragma once

#include "common/event.h"

typedef struct {
    guint at_once;
    GTimeSpan gap;   /* between the starts of two requests */
    guint bulk_line; /* how many bulk requests may wait for one host */
} LsHostRules;

typedef enum {
    LS_TURN_GRANTED, /* make the request, then call ls_hosts_leave() */
    LS_TURN_RESTING, /* the host asked for a pause */
    LS_TURN_CROWDED,
} LsTurn;

typedef void (*LsTurnFunc)(LsTurn turn, void *data);

void ls_hosts_init(const LsHostRules *rules);

/* Calls @take once, later, from the main loop. A request that is @under_way, as a redirect's is, goes to the
 * front of its lane. */
void ls_hosts_wait(const char *name, LsLane lane, bool under_way, LsTurnFunc take, void *data);

void ls_hosts_leave(const char *name, LsLane lane);

/* Turns every request for the host away for the next @pause microseconds. */
void ls_hosts_rest(const char *name, GTimeSpan pause);

/* What is left of the host's pause, or 0. */
GTimeSpan ls_hosts_rest_left(const char *name);
