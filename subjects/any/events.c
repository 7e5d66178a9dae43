#include "subjects/any/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-summary.h"
#include "common/text.h"
#include "subjects/kind.h"

static bool check_undo(const LsEvent *event, char **subject_id, GError **error)
{
    return ls_check_uuid("change_id", LS_PAYLOAD(ChangeUndone, event)->change_id, error);
}

LS_DESCRIBE_AS(describe_change_undone, "took the change back")
LS_DESCRIBE_AS(describe_backup_finished, "made a backup")

const LsEventType ls_change_undone = {
    LS_EVENT_TYPE("change.undone", NULL, change_undone, FULL),
    .check = check_undo,
    .describe = describe_change_undone,
};

static bool check_span(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__SpanForgotten *span = LS_PAYLOAD(SpanForgotten, event);
    if (!span->since && !span->until && !*span->subject && !*span->subject_id)
        return true;
    if (!span->since || !span->until || !*span->subject)
        return ls_fail(error, LS_ERROR_INVALID, "a span needs a subject, since and until");
    gint64 since = ls_timestamp_to_time(span->since);
    gint64 until = ls_timestamp_to_time(span->until);
    return (ls_time_in_range(since) && ls_time_in_range(until) && since < until) ||
           ls_fail(error, LS_ERROR_INVALID, "since and until: not a span of time");
}

static char *describe_span(const LsEvent *event)
{
    const Ls__SpanForgotten *span = LS_PAYLOAD(SpanForgotten, event);
    if (!span->since)
        return g_strdup("erased for good");
    return g_strdup_printf("%s from %.19sZ until %.19sZ", ls_text_or(span->subject_id, span->subject),
                           ls_time_format(ls_timestamp_to_time(span->since)).text,
                           ls_time_format(ls_timestamp_to_time(span->until)).text);
}

const LsEventType ls_subject_forgotten = {
    LS_EVENT_TYPE("subject.forgotten", NULL, span_forgotten, NOBODY),
    .always_declared = true,
    .check = check_span,
    .describe = describe_span,
};

const LsEventType ls_backup_finished = {
    LS_EVENT_TYPE("backup.finished", "backup", event, OWNER),
    .always_declared = true,
    .describe = describe_backup_finished,
};

const LsKind ls_any_kind = {
    .event_types = LS_EVENT_TYPES(&ls_change_undone, &ls_subject_forgotten, &ls_backup_finished),
};
