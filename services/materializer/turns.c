#include "services/materializer/turns.h"

#include "subjects/task.h"
#include "subjects/task/events.h"

/* For a while after a live event, bulk batches are so many times smaller. */
#define YIELDING_SHARE 20
#define YIELDING_TIME (2 * G_TIME_SPAN_SECOND)
/* An agent's result often follows its cause within this time, and would just miss its turn. */
#define RESULT_WAIT (25 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT (80 * G_TIME_SPAN_MILLISECOND)
/* Bulk results come one by one, and a batch of five costs nearly as much as one of fifty. So they gather for
 * so many times as long as the last batch took. */
#define GATHERING_FACTOR 8
#define LONGEST_GATHERING (200 * G_TIME_SPAN_MILLISECOND)

static bool wakes_agent(const LsEvent *event)
{
    for (const LsTask *task = ls_tasks; task->name; task++)
        if (task->woken_by == event->type && task->result != event->type)
            return true;
    return false;
}

void ls_turns_note(LsTurns *turns, const LsStoredBatch *batch)
{
    if (batch->lane == LS_LANE_LIVE) {
        turns->yields_until = batch->end + YIELDING_TIME;
        if (batch->last && wakes_agent(batch->last))
            turns->bulk_due_at =
                MIN(MAX(turns->bulk_due_at, batch->end + RESULT_WAIT), turns->last_bulk_at + LONGEST_WAIT);
        return;
    }
    bool gathers = !batch->was_full && batch->last && g_str_has_prefix(batch->last->source, LS_AGENT_PREFIX);
    turns->last_bulk_at = batch->end;
    turns->bulk_due_at =
        batch->end + (gathers ? MIN(GATHERING_FACTOR * (batch->end - batch->start), LONGEST_GATHERING) : 0);
}

guint ls_turns_share(const LsTurns *turns, LsLane lane, gint64 now)
{
    return lane == LS_LANE_BULK && now < turns->yields_until ? YIELDING_SHARE : 1;
}
