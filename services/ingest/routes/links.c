/* Reading and changing the library's entries. */
#include "query/links.h"
#include "services/ingest/edit.h"
#include "services/ingest/routes.h"

static bool list_links(LsRequest *request, GError **error)
{
    LsPaging paging;
    return ls_request_paging(request, &paging, error) &&
           ls_reply_found(request, ls_links_list(request->db, &paging, error));
}

static bool get_link(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_entry_load(request->db, request->argument, LS_DETAIL_FULL, error));
}

/* Answers with the entry as it then is, or with nothing for the trash. */
static bool change_link(LsRequest *request, LsEventKind kind, json_t *changes, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(request->db, request->argument, LS_DETAIL_CARD, error);
    g_autoptr(json_t) payload = entry && changes ? ls_edit_payload(request->db, entry, changes, error) : NULL;
    if (!entry || (changes && !payload))
        return false;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    if (!ls_edit_entry(write, entry, kind, payload, error))
        return false;
    const char *id = ls_write_correlation_id(write);
    json_t *receipt =
        json_pack("{s:s, s:s, s:s}", "subject_id", request->argument, "event_id", id, "correlation_id", id);
    return ls_write_commit(write, MHD_HTTP_NO_CONTENT, receipt, kind == LS_LINK_TRASHED ? NULL : get_link);
}

static bool edit_link(LsRequest *request, GError **error)
{
    g_autoptr(json_t) changes = ls_request_object(request, error);
    return changes && change_link(request, LS_LINK_EDITED, changes, error);
}

static bool trash_link(LsRequest *request, GError **error)
{
    return change_link(request, LS_LINK_TRASHED, NULL, error);
}

static bool restore_link(LsRequest *request, GError **error)
{
    return change_link(request, LS_LINK_RESTORED, NULL, error);
}

static bool split_link(LsRequest *request, GError **error)
{
    return change_link(request, LS_LINK_SPLIT, NULL, error);
}

const LsRoute ls_link_routes[] = {
    { "GET", "/v1/links", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_links },
    { "GET", "/v1/links/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_link },
    { "PATCH", "/v1/links/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, edit_link },
    { "DELETE", "/v1/links/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, trash_link },
    { "POST", "/v1/links/{subject_id}/restore", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, restore_link },
    { "POST", "/v1/links/{subject_id}/split", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, split_link },
    { 0 },
};
