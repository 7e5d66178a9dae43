/* Even reading these is for the owner alone, since a receiver's address is often its password. */
#include "services/ingest/routes.h"

#include "commands/webhooks/webhooks.h"
#include "query/webhooks/webhooks.h"
#include "services/ingest/commit.h"

static bool list_webhooks(LsRequest *request, GError **error)
{
    json_t *webhooks = ls_webhooks_list(request->db, error);
    return webhooks && ls_reply_found(request, ls_page_new(webhooks, NULL));
}

static bool get_webhook(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_webhooks_get(request->db, request->argument, error));
}

static bool answer_with_secret(LsRequest *request, GError **error)
{
    return ls_webhook_check_receipt(request->write, request->db, error) &&
           ls_reply_json(request, MHD_HTTP_CREATED, json_incref(ls_write_receipt(request->write)));
}

/* Of a request that may be a repeat, only the ledger can tell whether its secret is the one that counts. */
static bool commit_secret(LsRequest *request)
{
    return ls_write_origin(request->write)->key ? ls_request_commit_fully(request, answer_with_secret)
                                                : ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

static bool add_webhook(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_add_webhook(ls_request_write(request), request->db, body, error) &&
           commit_secret(request);
}

static bool rotate_webhook(LsRequest *request, GError **error)
{
    return ls_command_rotate_webhook(ls_request_write(request), request->db, request->argument, error) &&
           commit_secret(request);
}

static bool edit_webhook(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_edit_webhook(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool remove_webhook(LsRequest *request, GError **error)
{
    return ls_command_remove_webhook(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

static bool test_webhook(LsRequest *request, GError **error)
{
    return ls_command_test_webhook(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

const LsRoute ls_webhook_routes[] = {
    { "GET", "/v1/webhooks", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 0, list_webhooks },
    { "POST", "/v1/webhooks", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 64 * LS_KIB, add_webhook },
    { "GET", "/v1/webhooks/{subject_id}", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 0, get_webhook },
    { "PATCH", "/v1/webhooks/{subject_id}", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, 64 * LS_KIB, edit_webhook },
    { "DELETE", "/v1/webhooks/{subject_id}", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, LS_KIB, remove_webhook },
    { "POST", "/v1/webhooks/{subject_id}/test", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, LS_KIB, test_webhook },
    { "POST", "/v1/webhooks/{subject_id}/rotate", LS_NEEDS_OWNER, LS_RUNS_WITH_DB, LS_KIB, rotate_webhook },
    { 0 },
};
