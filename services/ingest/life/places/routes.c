/* Stays, named places and GPX files. Coordinates travel only in bodies, since proxies log addresses. */
#include "services/ingest/routes.h"

#include "commands/place.h"
#include "common/text.h"
#include "import/gpx/import.h"
#include "query/places/places.h"
#include "query/places/stays.h"
#include "services/ingest/commit.h"
#include "services/ingest/spooled.h"

static bool list_stays(LsRequest *request, GError **error)
{
    gint64 since;
    gint64 until;
    bool paths = false;
    return ls_request_time(request, "since", &since, error) &&
           ls_request_time(request, "until", &until, error) &&
           ls_request_flag(request, "paths", &paths, error) &&
           ls_reply_found(request, ls_stays_list(request->db, since, until, paths, error));
}

static bool list_places(LsRequest *request, GError **error)
{
    json_t *places = ls_places_load(request->db, error);
    return places && ls_reply_found(request, ls_page_new(places, NULL));
}

static bool get_place(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_places_get(request->db, request->argument, error));
}

static bool name_place(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body &&
           ls_command_name_place(ls_request_write(request), request->db, request->argument, body, error) &&
           ls_request_commit(request, request->argument ? MHD_HTTP_OK : MHD_HTTP_CREATED, NULL);
}

static bool unname_place(LsRequest *request, GError **error)
{
    return ls_command_unname_place(ls_request_write(request), request->db, request->argument, error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT, NULL);
}

static bool import_gpx(LsRequest *request, GError **error)
{
    if (!ls_request_check_options(request, (const char *const[]){ "device", NULL }, error))
        return false;
    g_autoptr(GMappedFile) file = ls_spooled_map(request, error);
    g_autoptr(LsOutbox) outbox = ls_request_outbox(request);
    const char *device = ls_text_or(ls_request_query(request, "device"), "gpx");
    json_t *report = file ? ls_gpx_import(file, device, request->db, outbox, error) : NULL;
    if (!report)
        return false;
    unsigned status = ls_json_int(report, "new") == 0 ? MHD_HTTP_OK
                      : ls_outbox_confirm(outbox)     ? MHD_HTTP_CREATED
                                                      : MHD_HTTP_ACCEPTED;
    return ls_reply_json(request, status, report);
}

const LsRoute ls_place_routes[] = {
    { "GET", "/v1/stays", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_stays },
    { "GET", "/v1/places", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_places },
    { "POST", "/v1/places", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, name_place },
    { "POST", "/v1/places/import", LS_NEEDS_FULL, LS_RUNS_LONG, 1024 * LS_MIB, import_gpx },
    { "GET", "/v1/places/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_place },
    { "PATCH", "/v1/places/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 16 * LS_KIB, name_place },
    { "DELETE", "/v1/places/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, unname_place },
    { 0 },
};
