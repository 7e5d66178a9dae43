/* The two calls of ListenBrainz's API that a scrobbler needs. */
#include "subjects/listen/listenbrainz.h"
#include "common/error.h"
#include "common/event-checks.h"
#include "common/text.h"
#include "services/ingest/auth.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

/* ListenBrainz's own limits. */
#define MAX_LISTENS 1000
#define MAX_BODY (10 * LS_KIB * MAX_LISTENS)

/* A wrong token is no error here, but an answer. */
static bool validate_token(LsRequest *request, GError **error)
{
    if (!ls_auth_check_ready(error))
        return false;
    const LsCaller *caller = &request->caller;
    const char *message = caller->token ? "This token may only read." : "Token invalid.";
    json_t *answer = json_pack("{s:i, s:s, s:b}", "code", MHD_HTTP_OK, "message",
                               caller->may_write ? "Token valid." : message, "valid", caller->may_write);
    if (caller->may_write)
        json_object_set_new(answer, "user_name", json_string(caller->name));
    return ls_reply_found(request, answer);
}

/* One bad listen does not hold up the others: a scrobbler would offer the same batch for ever. */
static bool add_listens(LsWrite *write, const json_t *records, GError **error)
{
    g_autoptr(json_t) skipped = json_array();
    ls_write_expect(write, json_array_size(records));
    for (size_t i = 0; i < json_array_size(records); i++) {
        g_autoptr(GError) problem = NULL;
        LsDraft draft = ls_write_draft(write, NULL, NULL);
        draft.correlation_id = NULL;
        if (!ls_write_add(write, ls_listenbrainz_event(json_array_get(records, i), draft, NULL, &problem)))
            json_array_append_new(skipped, json_sprintf("payload[%zu].%s", i, problem->message));
    }
    if (json_array_size(skipped) == json_array_size(records))
        return ls_fail(error, LS_ERROR_INVALID, "%s", json_string_value(json_array_get(skipped, 0)));
    return ls_write_set_receipt(write, json_pack("{s:s, s:O*}", "status", "ok", "skipped",
                                                 json_array_size(skipped) > 0 ? skipped : NULL));
}

static bool submit_listens(LsRequest *request, GError **error)
{
    static const char *const types[] = { "single", "import", "playing_now", NULL };
    g_autoptr(json_t) body = ls_request_object(request, error);
    const char *type = ls_text_or(ls_json_text(body, "listen_type"), "");
    const json_t *records = json_object_get(body, "payload");
    if (!body || !ls_check_choice("listen_type", type, types, error))
        return false;
    if (json_array_size(records) == 0 || json_array_size(records) > MAX_LISTENS)
        return ls_fail(error, LS_ERROR_INVALID, "payload: must be a list of 1 to %d listens", MAX_LISTENS);
    if (g_str_equal(type, "playing_now"))
        return ls_reply_found(request, json_pack("{s:s}", "status", "ok"));
    /* A listen needs no key, and checking one would tell a token that cannot read what was heard before. */
    if (ls_request_header(request, "Idempotency-Key"))
        return ls_fail(error, LS_ERROR_INVALID, "Idempotency-Key: not taken here, since repeats count once");
    if (g_str_equal(type, "import"))
        ls_write_use_bulk_lane(ls_request_write(request));
    return add_listens(ls_request_write(request), records, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

/* Also at the root, for clients that drop the path of the address that they are given. */
static const LsRoute routes[] = {
    { "GET", "/listenbrainz/1/validate-token", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, LS_KIB, validate_token },
    { "POST", "/listenbrainz/1/submit-listens", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, MAX_BODY, submit_listens },
    { "GET", "/1/validate-token", LS_NEEDS_NOTHING, LS_RUNS_QUICKLY, LS_KIB, validate_token },
    { "POST", "/1/submit-listens", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, MAX_BODY, submit_listens },
    { 0 },
};

static bool owns(const char *path)
{
    return g_str_has_prefix(path, "/listenbrainz/") || g_str_has_prefix(path, "/1/");
}

static json_t *problem(unsigned status, const char *detail)
{
    return json_pack("{s:i, s:s}", "code", (int)status, "error", detail);
}

const LsProtocol ls_listenbrainz_protocol = {
    .owns = owns,
    .routes = (const LsRoute *const[]){ routes, NULL },
    .schemes = (const char *const[]){ "Token", "Bearer", NULL },
    .problem = problem,
    .problem_type = "application/json",
};
