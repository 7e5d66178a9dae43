/* GET /v1/export */
#include "query/export/export.h"
#include "commands/selection.h"
#include "common/text.h"
#include "query/links.h"
#include "services/ingest/chunked.h"
#include "services/ingest/routes.h"

static bool export_links(LsRequest *request, GError **error)
{
    const LsExportFormat *format =
        ls_export_format(ls_text_or(ls_request_query(request, "format"), "jsonl"), error);
    LsLinkQuery query;
    if (!format || !ls_request_selection(request, &query, error))
        return false;
    query.with_trash = format->has_trash && !ls_selection_is_given(&query);
    query.link = format->links_only ? LS_YES : LS_EITHER;
    g_autoptr(GPtrArray) ids = ls_links_ids(request->db, &query, 0, 0, error);
    if (!ids)
        return false;

    g_autofree char *file_name =
        g_strdup_printf("lifestream-%.10s.%s", ls_time_format(g_get_real_time()).text, format->extension);
    LsDb *db = request->db;
    LsChunkedReply *reply = ls_chunked_begin(request, format->content_type, file_name);
    g_autoptr(GError) failure = NULL;
    ls_chunked_end(reply, ls_export_write(db, format, ids, ls_chunked_send, reply, &failure));
    if (failure)
        g_message("an export was broken off: %s", failure->message);
    return true;
}

const LsRoute ls_export_routes[] = {
    { "GET", "/v1/export", LS_NEEDS_READ, LS_RUNS_LONG, 0, export_links },
    { 0 },
};
