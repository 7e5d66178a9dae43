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

/* The same for a picture, which leaves one of the host's places free for pages, and waits while a page of
 * its own lane or a faster one does. */
void ls_hosts_wait_aside(const char *name, LsLane lane, LsTurnFunc take, void *data);
void ls_hosts_leave_aside(const char *name);

/* Turns only pictures away. */
void ls_hosts_rest_aside(const char *name, GTimeSpan pause);
GTimeSpan ls_hosts_rest_left_aside(const char *name);

/* Turns every request for the host away for the next @pause microseconds. */
void ls_hosts_rest(const char *name, GTimeSpan pause);

/* What is left of the host's pause, or 0. */
GTimeSpan ls_hosts_rest_left(const char *name);
