/* How many calls the model may be given just now. While it is away, that is one probe at a time, at
 * growing intervals. Times are monotonic. */
#pragma once

#include "services/enricher/model/reply.h"

typedef struct {
    guint concurrency;
    guint calls;   /* under way */
    char *waiting; /* why the model is taken to be away, or NULL */
    gint64 closed_at;
    gint64 probe_at;
    GTimeSpan pause;
    double seconds_per_call; /* a running mean; 0 before the first answer */
} LsGate;

guint ls_gate_room(const LsGate *gate, gint64 now);
void ls_gate_enter(LsGate *gate);

/* Learns from the call that began at @started. Returns whether @reply means waiting. */
bool ls_gate_leave(LsGate *gate, const LsReply *reply, gint64 started, gint64 now);
