/* Listing and importing listens. */
#include "services/ingest/routes.h"
#include "common/error.h"
#include "common/text.h"
#include "import/listens.h"
#include "query/listens/list.h"
#include "services/ingest/commit.h"
#include "services/ingest/spooled.h"

#define MAX_NAME_BYTES 255

static bool list_listens(LsRequest *request, GError **error)
{
    LsPaging paging;
    LsListenFilter filter = { ls_request_query(request, "subject_id"), ls_request_query(request, "artist") };
    return ls_request_paging(request, &paging, error) &&
           ls_request_time(request, "since", &filter.since, error) &&
           ls_request_time(request, "until", &filter.until, error) &&
           ls_reply_found(request, ls_listens_list(request->db, &filter, &paging, error));
}

static bool import_listens(LsRequest *request, GError **error)
{
    bool dry_run = false;
    const char *name = ls_request_query(request, "name");
    if (!ls_request_check_options(request, (const char *const[]){ "dry_run", "name", NULL }, error) ||
        !ls_request_flag(request, "dry_run", &dry_run, error))
        return false;
    g_autoptr(GMappedFile) file = ls_spooled_map(request, error);
    if (!file)
        return false;
    g_autoptr(LsOutbox) outbox = ls_request_outbox(request);
    g_autofree char *short_name = ls_text_start(name, MAX_NAME_BYTES);
    json_t *report = ls_listens_import(file, short_name, dry_run, request->db, outbox, error);
    return report &&
           ls_reply_json(request, ls_outbox_confirm(outbox) ? MHD_HTTP_OK : MHD_HTTP_ACCEPTED, report);
}

const LsRoute ls_listen_routes[] = {
    { "GET", "/v1/listens", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_listens },
    { "POST", "/v1/listens/import", LS_NEEDS_FULL, LS_RUNS_LONG, 2048 * LS_MIB, import_listens },
    { 0 },
};
