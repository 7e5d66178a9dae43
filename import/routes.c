#include "services/ingest/routes.h"

#include "import/handlers.h"
#include "import/log.h"

static bool list_imports(LsRequest *request, GError **error)
{
    json_t *imports = ls_import_log_list(request->db, error);
    return imports && ls_reply_found(request, ls_page_new(imports, NULL));
}

static bool get_import(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_import_log_find(request->db, request->argument, error));
}

const LsRoute ls_import_routes[] = {
    { "POST", "/v1/imports", LS_NEEDS_FULL, LS_RUNS_LONG, 16384 * LS_MIB, ls_import_upload },
    { "GET", "/v1/imports", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_imports },
    { "GET", "/v1/imports/{correlation_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_import },
    { "POST", "/v1/imports/{correlation_id}/cancel", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, ls_import_cancel },
    { "POST", "/v1/imports/{correlation_id}/undo", LS_NEEDS_FULL, LS_RUNS_LONG, LS_KIB, ls_import_undo },
    { 0 },
};
