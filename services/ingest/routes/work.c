/* Steering the agents: redoing their work, pausing it, and seeing how far it has got. */
#include "query/work.h"
#include "commands/tasks.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

static bool redo(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_redo(ls_request_write(request), request->db, body, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

static bool get_progress(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_work_progress(request->db, request->argument, error));
}

static bool pause_task(LsRequest *request, GError **error)
{
    return ls_command_pause(ls_request_write(request), request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool resume_task(LsRequest *request, GError **error)
{
    return ls_command_resume(ls_request_write(request), request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

const LsRoute ls_work_routes[] = {
    { "POST", "/v1/redo", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 256 * LS_KIB, redo },
    { "GET", "/v1/progress/{correlation_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_progress },
    { "POST", "/v1/tasks/{task}/pause", LS_NEEDS_FULL, LS_RUNS_QUICKLY, LS_KIB, pause_task },
    { "POST", "/v1/tasks/{task}/resume", LS_NEEDS_FULL, LS_RUNS_QUICKLY, LS_KIB, resume_task },
    { 0 },
};
