/* Subscriptions in and out, as OPML. */
#include "services/ingest/routes.h"

#include "commands/feeds/subscribe.h"
#include "query/feeds/feeds.h"
#include "services/ingest/automation/opml/opml.h"
#include "services/ingest/commit.h"

static bool import_feeds(LsRequest *request, GError **error)
{
    g_autoptr(LsOpml) opml = ls_opml_read(request->body->str, request->body->len, error);
    if (!opml)
        return false;
    g_autoptr(json_t) skipped = json_array();
    g_autoptr(json_t) feeds = ls_opml_to_feeds(opml, skipped);
    if (!ls_command_subscribe_all(ls_request_write(request), request->db, feeds, error))
        return false;
    json_object_set_new(ls_write_receipt(request->write), "skipped", g_steal_pointer(&skipped));
    return ls_request_commit(request, MHD_HTTP_OK, NULL);
}

static bool export_feeds(LsRequest *request, GError **error)
{
    g_autoptr(json_t) page = ls_feeds_list(request->db, true, error);
    if (!page)
        return false;
    struct MHD_Response *response =
        ls_response_new(ls_opml_from_feeds(json_object_get(page, "items")), "text/x-opml; charset=utf-8");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_DISPOSITION,
                            "attachment; filename=\"feeds.opml\"");
    return ls_reply(request, MHD_HTTP_OK, response);
}

const LsRoute ls_opml_routes[] = {
    { "POST", "/v1/feeds/import", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_OPML_MAX_BYTES, import_feeds },
    /* A feed's address may hold a secret. */
    { "GET", "/v1/feeds/export", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 0, export_feeds },
    { 0 },
};
