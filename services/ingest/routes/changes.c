/* Undoing what one request did, to however many links, annotations and tags. */
#include "commands/undo.h"
#include "common/error.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool undo_change(LsRequest *request, GError **error)
{
    const char *by = ls_request_query(request, "by");
    if (by && !g_str_equal(by, "key"))
        return ls_fail(error, LS_ERROR_INVALID, "by: must be key");
    if (by) {
        g_autofree char *key = request->argument;
        request->argument = g_strdup(ls_write_id_for(&request->caller, key, 0).text);
    }
    for (char *at = request->argument; *at; at++)
        *at = g_ascii_tolower(*at);
    return ls_command_undo_change(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

const LsRoute ls_change_routes[] = {
    { "POST", "/v1/changes/{correlation_id}/undo", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, undo_change },
    { 0 },
};
