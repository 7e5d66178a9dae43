/* Checks for dead links. */
#include "query/checks.h"
#include "commands/check.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool start_check(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_check(ls_request_write(request), request->db, body, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

static bool list_checks(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_checks_list(request->db, error));
}

static bool get_check(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_checks_get(request->db, request->argument, error));
}

const LsRoute ls_check_routes[] = {
    { "POST", "/v1/checks", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 256 * LS_KIB, start_check },
    { "GET", "/v1/checks", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_checks },
    { "GET", "/v1/checks/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_check },
    { 0 },
};
