#include "subjects/task/events.h"

#include "common/error.h"
#include "common/event-summary.h"

static bool check_deferral(const LsEvent *event, char **subject_id, GError **error)
{
    const Google__Protobuf__Timestamp *retry_at = LS_PAYLOAD(WorkDeferred, event)->retry_at;
    return (retry_at && ls_time_in_range(ls_timestamp_to_time(retry_at))) ||
           ls_fail(error, LS_ERROR_INVALID, "retry_at: missing, or not within the years 1 to 9999");
}

static char *describe_deferral(const LsEvent *event)
{
    const Ls__WorkDeferred *deferred = LS_PAYLOAD(WorkDeferred, event);
    return g_strdup_printf("%s, attempt %u", deferred->task, deferred->attempts);
}

static const char *reason_for_deferral(const LsEvent *event)
{
    return LS_PAYLOAD(WorkDeferred, event)->reason;
}

static char *describe_failure(const LsEvent *event)
{
    return g_strdup(LS_PAYLOAD(WorkFailed, event)->task);
}

static const char *reason_for_failure(const LsEvent *event)
{
    return LS_PAYLOAD(WorkFailed, event)->reason;
}

LS_DESCRIBE_AS(describe_task_paused, "its bulk work waits")
LS_DESCRIBE_AS(describe_task_resumed, "its bulk work goes on")

const LsEventType ls_work_deferred = {
    LS_EVENT_TYPE("work.deferred", "link", work_deferred, OWNER),
    .always_declared = true,
    .any_subject = true,
    .check = check_deferral,
    .describe = describe_deferral,
    .failure = reason_for_deferral,
};

const LsEventType ls_work_failed = {
    LS_EVENT_TYPE("work.failed", "link", work_failed, OWNER),
    .always_declared = true,
    .any_subject = true,
    .describe = describe_failure,
    .failure = reason_for_failure,
};

const LsEventType ls_task_paused = {
    LS_EVENT_TYPE("task.paused", "agent.task", event, FULL),
    .always_declared = true,
    .describe = describe_task_paused,
};

const LsEventType ls_task_resumed = {
    LS_EVENT_TYPE("task.resumed", "agent.task", event, FULL),
    .always_declared = true,
    .describe = describe_task_resumed,
};
