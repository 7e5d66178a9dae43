#include "subjects/task/work.h"

#include "subjects/task/events.h"

LsWork ls_work_caused_by(const LsEvent *cause)
{
    return (LsWork){ .cause = cause, .due_at = cause->received_at };
}

/* A wait that begins in the future shows that the clock has been set back. */
bool ls_work_is_due(const LsWork *work, gint64 now)
{
    return work->cause && (work->deferred_at == 0 || work->due_at <= now || work->deferred_at > now);
}

/* An event that names no cause comes from outside our agents, and answers whatever is pending. */
bool ls_work_is_answered(const LsWork *work, const LsEvent *event)
{
    return work->cause && (!*event->causation_id || g_str_equal(event->causation_id, work->cause->id));
}

const char *ls_work_task_of(const LsEvent *event)
{
    if (event->type == &ls_work_deferred)
        return LS_PAYLOAD(WorkDeferred, event)->task;
    return event->type == &ls_work_failed ? LS_PAYLOAD(WorkFailed, event)->task : NULL;
}

void ls_work_defer(LsWork *work, const LsEvent *event)
{
    const Ls__WorkDeferred *deferred = LS_PAYLOAD(WorkDeferred, event);
    if (!ls_work_is_answered(work, event) || deferred->attempts <= work->attempts)
        return;
    work->attempts = deferred->attempts;
    work->due_at = ls_timestamp_to_time(deferred->retry_at);
    work->reason = deferred->reason;
    work->deferred_at = event->occurred_at;
    if (work->failing_since == 0 || work->failing_since > event->occurred_at)
        work->failing_since = event->occurred_at;
}
