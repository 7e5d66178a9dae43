/* Rebuilding the state, and forgetting. The materializer does both; this asks, and reports. */
#include "recovery/recovery.h"
#include "commands/asked.h"
#include "commands/forget-span.h"
#include "commands/forget.h"
#include "common/error.h"
#include "query/history/log.h"
#include "services/ingest/chunked.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool rebuild(LsRequest *request, GError **error)
{
    LsStream *stream = ls_service_stream(request->service);
    bool check = false;
    gint64 end;
    if (!ls_request_flag(request, "check", &check, error) || !ls_log_position(request->db, NULL, &end, error))
        return false;
    LsChunkedReply *reply = ls_chunked_begin(request, "application/jsonl", NULL);
    ls_recovery_rebuild(stream, !check, end, ls_chunked_send_line, reply);
    ls_chunked_end(reply, true);
    return true;
}

/* A span names its subject in `of`. A server that knows no spans then finds no subject_id, and erases
 * nothing. */
static bool refuse_mixture(GError **error)
{
    return ls_fail(
        error, LS_ERROR_INVALID,
        "subject_id: means the whole subject, and so stands alone; a span takes of, since and until");
}

static bool show_forgetting(LsRequest *request, GError **error)
{
    const LsSpanRequest span = { ls_request_query(request, "of"), ls_request_query(request, "since"),
                                 ls_request_query(request, "until"), ls_request_query(request, "zone") };
    if (ls_request_has(request, "of") || ls_request_has(request, "since") || ls_request_has(request, "until"))
        return ls_request_has(request, "subject_id")
                   ? refuse_mixture(error)
                   : ls_reply_found(request, ls_span_plan(request->db, &span, error));
    return ls_reply_found(request,
                          ls_forgetting_plan(request->db, ls_request_query(request, "subject_id"), error));
}

static bool await_erasure(LsRequest *request, GError **error)
{
    json_t *answer = ls_forgetting_await(request->db, ls_write_correlation_id(request->write));
    return ls_reply_json(request, ls_json_flag(answer, "erasing") ? MHD_HTTP_ACCEPTED : MHD_HTTP_OK, answer);
}

static bool forget_span(LsRequest *request, json_t *body, GError **error)
{
    LsSpanRequest span = { 0 };
    if (json_unpack_ex(body, NULL, JSON_STRICT, "{s?s, s?s, s?s, s?s}", "of", &span.of, "since", &span.since,
                       "until", &span.until, "zone", &span.zone) != 0)
        return ls_fail(error, LS_ERROR_INVALID, "a span takes only of, since, until and zone, each a string");
    return ls_command_forget_span(ls_request_write(request), request->db, &span, error);
}

static bool forget_as_asked(LsRequest *request, json_t *body, GError **error)
{
    bool names_subject = json_object_get(body, "subject_id") != NULL;
    if (!names_subject && json_object_size(body) > 0)
        return forget_span(request, body, error);
    if (json_object_size(body) > 1 || ls_request_has(request, "since") || ls_request_has(request, "until"))
        return refuse_mixture(error);
    return ls_command_forget(ls_request_write(request), request->db, ls_json_text(body, "subject_id"), error);
}

static bool forget(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && forget_as_asked(request, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, await_erasure);
}

static bool count_trash(LsRequest *request, GError **error)
{
    gint64 links = ls_trash_count(request->db, error);
    return links >= 0 && ls_reply_found(request, json_pack("{s:I}", "links", (json_int_t)links));
}

static bool empty_trash(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_asked_check_keys(body, (const char *const[]){ "expect", NULL }, error) &&
           ls_command_empty_trash(ls_request_write(request), request->db, json_object_get(body, "expect"),
                                  error) &&
           ls_request_commit(request, MHD_HTTP_OK, await_erasure);
}

const LsRoute ls_recovery_routes[] = {
    { "POST", "/v1/rebuild", LS_NEEDS_OWNER, LS_RUNS_LONG, LS_KIB, rebuild },
    { "GET", "/v1/forget", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 0, show_forgetting },
    { "POST", "/v1/forget", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 4 * LS_KIB, forget },
    { "GET", "/v1/trash", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, count_trash },
    { "POST", "/v1/trash/empty", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, LS_KIB, empty_trash },
    { 0 },
};
