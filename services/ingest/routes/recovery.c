/* Rebuilding the state, and forgetting. The materializer does both; this asks, and reports. */
#include "common/error.h"
#include "query/history/log.h"
#include "services/ingest/outflow.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"
#include "subjects/any/events.h"
#include "subjects/link/id.h"
#include "subjects/token/events.h"

/* The last step counts the whole library. */
#define STEP_LIMIT (600 * G_TIME_SPAN_SECOND)
#define MAX_EXAMPLES 100
#define ERASE_LIMIT (20 * G_TIME_SPAN_SECOND)
#define ERASE_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

static bool send_line(LsOutflow *flow, const json_t *value)
{
    g_autoptr(GString) line = g_string_new(NULL);
    ls_json_append(line, value);
    g_string_append_c(line, '\n');
    return ls_outflow_write(flow, line->str, line->len);
}

static void add_number(json_t *total, const json_t *step, const char *key)
{
    json_t *sum = json_object_get(total, key);
    json_integer_set(sum, json_integer_value(sum) + ls_json_int(step, key));
}

/* Sends the running totals after each step, until the last, an error, or the client's going. */
static void follow_steps(LsStream *stream, LsOutflow *flow, json_t *ask, json_t *total)
{
    g_autoptr(json_t) examples = json_array();
    for (bool done = false; !done;) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_t) step = ls_stream_request(stream, LS_REBUILD_SUBJECT, ask, STEP_LIMIT, &error);
        add_number(total, step, "events");
        add_number(total, step, "different");
        if (json_array_size(examples) < MAX_EXAMPLES)
            json_array_extend(examples, json_object_get(step, "examples"));
        json_object_set(ask, "above", json_object_get(step, "next"));
        done = !ls_json_text(step, "next");
        if (error)
            json_object_set_new(total, "error",
                                json_sprintf("the materializer did not go on: %s", error->message));
        else if (done)
            json_object_update_new(total, json_pack("{s:b, s:O}", "done", true, "examples", examples));
        done |= !send_line(flow, total);
    }
}

static bool rebuild(LsRequest *request, GError **error)
{
    LsStream *stream = ls_service_stream(request->service);
    bool check = false;
    gint64 end;
    if (!ls_request_flag(request, "check", &check, error) || !ls_log_position(request->db, NULL, &end, error))
        return false;
    g_autoptr(json_t) ask = json_pack("{s:b}", "repair", !check);
    g_autoptr(json_t) total = json_pack("{s:i, s:I, s:i, s:b, s:b}", "events", 0, "of_about", (json_int_t)end,
                                        "different", 0, "repair", !check, "done", false);
    LsOutflow *flow = ls_outflow_begin(request, "application/jsonl", NULL);
    follow_steps(stream, flow, ask, total);
    ls_outflow_end(flow, true);
    return true;
}

static json_t *plan_forgetting(LsRequest *request, const char *subject_id, GError **error)
{
    if (!subject_id) {
        ls_fail(error, LS_ERROR_INVALID, "subject_id: missing");
        return NULL;
    }
    g_autoptr(json_t) plan = ls_log_plan_forgetting(request->db, subject_id, error);
    size_t i;
    const json_t *subject;
    json_array_foreach (json_object_get(plan, "subjects"), i, subject) {
        if (g_str_equal(ls_json_text(subject, "subject"), ls_token_revoked.subject)) {
            ls_fail(error, LS_ERROR_INVALID, "a token cannot be forgotten, only revoked");
            return NULL;
        }
    }
    return g_steal_pointer(&plan);
}

static bool show_forgetting(LsRequest *request, GError **error)
{
    return ls_reply_found(request, plan_forgetting(request, ls_request_query(request, "subject_id"), error));
}

/* A small forget is worth waiting for. The scrubbing of PostgreSQL's files is not, and the answer says so. */
static bool await_erasure(LsRequest *request, GError **error)
{
    const char *correlation_id = ls_write_correlation_id(request->state);
    json_t *answer = json_pack("{s:s, s:b, s:b, s:n}", "correlation_id", correlation_id, "erasing", true,
                               "scrubbing", true, "obstacle");
    for (gint64 deadline = g_get_monotonic_time() + ERASE_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(ERASE_PAUSE)) {
        g_autoptr(json_t) progress = ls_log_follow_forgetting(request->db, correlation_id, NULL);
        json_object_update_existing(answer, progress);
        if (!ls_json_flag(answer, "erasing") || ls_json_flag(progress, "large"))
            break;
    }
    return ls_reply_json(request, ls_json_flag(answer, "erasing") ? MHD_HTTP_ACCEPTED : MHD_HTTP_OK, answer);
}

static bool add_tombstone(LsWrite *write, const char *subject, const char *subject_id, GError **error)
{
    LsDraft draft = ls_write_draft(write, &ls_subject_forgotten, subject_id);
    draft.subject = subject;
    return ls_write_add(write, ls_event_new(&draft, NULL, error));
}

static bool forget(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    const char *subject_id = ls_json_text(body, "subject_id");
    g_autoptr(json_t) plan = body ? plan_forgetting(request, subject_id, error) : NULL;
    if (!plan)
        return false;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    const json_t *subjects = json_object_get(plan, "subjects");
    /* There may be nothing but dead letters. */
    if (json_array_size(subjects) == 0 &&
        !add_tombstone(write, ls_is_link_id(subject_id) ? "link" : NULL, subject_id, error))
        return false;
    size_t i;
    const json_t *subject;
    json_array_foreach (subjects, i, subject)
        if (ls_json_flag(subject, "whole") && !add_tombstone(write, ls_json_text(subject, "subject"),
                                                             ls_json_text(subject, "subject_id"), error))
            return false;
    return ls_write_commit(write, MHD_HTTP_OK,
                           json_pack("{s:s}", "correlation_id", ls_write_correlation_id(write)),
                           await_erasure);
}

const LsRoute ls_recovery_routes[] = {
    { "POST", "/v1/rebuild", LS_NEEDS_OWNER, LS_RUNS_LONG, LS_KIB, rebuild },
    { "GET", "/v1/forget", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 0, show_forgetting },
    { "POST", "/v1/forget", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 4 * LS_KIB, forget },
    { 0 },
};
