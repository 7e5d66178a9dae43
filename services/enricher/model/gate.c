#include "services/enricher/model/gate.h"

#define NEWEST_CALL_SHARE 0.1

/* Seconds between probes, which double from the first to the longest. */
static const struct {
    int first;
    int longest;
} pauses[] = {
    [LS_REPLY_BROKE] = { 1, 4 },      [LS_REPLY_AWAY] = { 1, 4 },        [LS_REPLY_RATE_LIMITED] = { 1, 60 },
    [LS_REPLY_NO_QUOTA] = { 5, 300 }, [LS_REPLY_WRONG_KEY] = { 5, 300 }, [LS_REPLY_NOT_FOUND] = { 1, 30 },
};

guint ls_gate_room(const LsGate *gate, gint64 now)
{
    if (gate->waiting)
        return gate->calls == 0 && now >= gate->probe_at;
    return gate->concurrency - gate->calls;
}

void ls_gate_enter(LsGate *gate)
{
    gate->calls++;
}

static void close_gate(LsGate *gate, const LsReply *reply, bool was_probe, gint64 now)
{
    if (!gate->waiting) {
        gate->closed_at = now;
        gate->pause = 0;
    }
    gate->pause =
        CLAMP(was_probe ? gate->pause * 2 : gate->pause, pauses[reply->kind].first * G_TIME_SPAN_SECOND,
              pauses[reply->kind].longest * G_TIME_SPAN_SECOND);
    gate->probe_at = MAX(gate->probe_at, now + (reply->retry_after ? reply->retry_after : gate->pause));
    g_free(gate->waiting);
    gate->waiting = g_strdup(reply->reason);
}

bool ls_gate_leave(LsGate *gate, const LsReply *reply, gint64 started, gint64 now)
{
    gate->calls--;
    /* A call that began before the trouble says nothing about its end. */
    bool was_probe = gate->waiting && started > gate->closed_at;
    if (ls_reply_means_waiting(reply)) {
        close_gate(gate, reply, was_probe, now);
        return true;
    }
    if (was_probe)
        g_clear_pointer(&gate->waiting, g_free);
    if (reply->answer) {
        double seconds = (double)(now - started) / G_TIME_SPAN_SECOND;
        gate->seconds_per_call +=
            (seconds - gate->seconds_per_call) * (gate->seconds_per_call > 0 ? NEWEST_CALL_SHARE : 1);
    }
    return false;
}
