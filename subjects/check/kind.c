#include "common/error.h"
#include "common/text.h"
#include "subjects/check/check.h"
#include "subjects/link/id.h"
#include "subjects/projection.h"
#include "subjects/task/events.h"

static bool check_request(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__CheckRequested *request = LS_PAYLOAD(CheckRequested, event);
    if (request->n_subject_ids > LS_CHECK_MAX_NAMED)
        return ls_fail(error, LS_ERROR_INVALID, "subject_ids: more than %d", LS_CHECK_MAX_NAMED);
    for (size_t i = 0; i < request->n_subject_ids; i++)
        if (!ls_check_link_id("subject_ids", request->subject_ids[i], error))
            return false;
    return true;
}

static char *describe_request(const LsEvent *event)
{
    const Ls__CheckRequested *request = LS_PAYLOAD(CheckRequested, event);
    return request->all ? g_strdup("every link")
                        : g_strdup_printf("%zu link%s", request->n_subject_ids,
                                          request->n_subject_ids == 1 ? "" : "s");
}

static char *describe_progress(const LsEvent *event)
{
    const Ls__CheckProgressed *progress = LS_PAYLOAD(CheckProgressed, event);
    return g_strdup_printf("%u checked, %u newly dead", progress->checked, progress->died);
}

static const char *problem_of(const LsEvent *event)
{
    return ls_text_or(LS_PAYLOAD(CheckProgressed, event)->problem, NULL);
}

const LsEventType ls_check_requested = {
    LS_EVENT_TYPE("check.requested", "link.check", check_requested, FULL),
    .check = check_request,
    .describe = describe_request,
};

const LsEventType ls_check_progressed = {
    LS_EVENT_TYPE("check.progressed", "link.check", check_progressed, OWNER),
    .describe = describe_progress,
    .failure = problem_of,
};

static void end(LsCheck *check, const LsEvent *event)
{
    check->finished_at = event->occurred_at;
    check->work = (LsWork){ 0 };
}

static void apply_progress(LsCheck *check, const LsEvent *event)
{
    const Ls__CheckProgressed *progress = LS_PAYLOAD(CheckProgressed, event);
    check->reached = progress->reached;
    check->problem = ls_text_or(progress->problem, check->problem);
    check->checked += progress->checked;
    check->died += progress->died;
    check->revived += progress->revived;
    check->failing += progress->failing;
    check->unsure += progress->unsure;
    check->work = (LsWork){ check->request, event->received_at, .round = check->work.round + 1 };
    if (progress->finished)
        end(check, event);
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    LsCheck *check = g_new(LsCheck, 1);
    *check = (LsCheck){ .reached = "", .finished_at = LS_TIME_NONE };
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type == &ls_check_requested && !check->request) {
            check->request = event;
            check->work = ls_work_caused_by(event);
        } else if (!ls_work_is_answered(&check->work, event)) {
            continue;
        } else if (event->type == &ls_check_progressed) {
            apply_progress(check, event);
        } else if (event->type == &ls_work_failed) {
            check->problem = LS_PAYLOAD(WorkFailed, event)->reason;
            end(check, event);
        }
    }
    return check;
}

LsWork ls_check_work(const void *check)
{
    return ((const LsCheck *)check)->work;
}

/* A few links do not wait for the whole library. */
char *ls_check_queue(const void *check)
{
    const LsEvent *request = ((const LsCheck *)check)->request;
    return g_strdup(LS_PAYLOAD(CheckRequested, request)->all ? "library" : "named");
}

static void project(const void *state, LsProjection *projection)
{
    const LsCheck *check = state;
    if (!check->request)
        return;
    const Ls__CheckRequested *request = LS_PAYLOAD(CheckRequested, check->request);
    projection->display_name = g_strdup("Check for dead links");
    LsRow row = ls_projection_row(projection, "checks");
    ls_row_bool(row, "whole", request->all);
    ls_row_time(row, "requested_at", ls_event_time(check->request));
    ls_row_time(row, "finished_at", check->finished_at);
    ls_row_text(row, "problem", check->problem);
    ls_row_bigint(row, "links", request->links);
    ls_row_bigint(row, "checked", check->checked);
    ls_row_bigint(row, "died", check->died);
    ls_row_bigint(row, "revived", check->revived);
    ls_row_bigint(row, "failing", check->failing);
    ls_row_bigint(row, "unsure", check->unsure);
}

const LsKind ls_check_kind = {
    .subject = "link.check",
    .event_types = LS_EVENT_TYPES(&ls_check_requested, &ls_check_progressed),
    .fold = fold,
    .free = g_free,
    .project = project,
    .tables = LS_TABLES("checks"),
};
