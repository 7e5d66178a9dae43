/* Saving, reading and changing the library's entries. */
#include "query/links.h"
#include "commands/bulk.h"
#include "commands/edit.h"
#include "commands/save.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "query/past.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"
#include "subjects/link/events.h"
#include "subjects/link/id.h"

static bool read_query(const LsRequest *request, LsLinkQuery *query, GError **error)
{
    static const char *const sorts[] = { "best", "saved", "modified", "title" }; /* by LsSort */
    if (!ls_request_selection(request, query, error))
        return false;
    const char *sort = ls_text_or(ls_request_query(request, "sort"), sorts[LS_SORT_BEST]);
    while (!g_str_equal(sort, sorts[query->sort]))
        if (++query->sort == G_N_ELEMENTS(sorts))
            return ls_fail(error, LS_ERROR_INVALID, "sort: must be best, saved, modified or title");

    const char *order =
        ls_text_or(ls_request_query(request, "order"), query->sort == LS_SORT_TITLE ? "asc" : "desc");
    query->ascending = g_str_equal(order, "asc");
    return query->ascending || g_str_equal(order, "desc") ||
           ls_fail(error, LS_ERROR_INVALID, "order: must be asc or desc");
}

static bool list_links(LsRequest *request, GError **error)
{
    LsLinkQuery query;
    LsPaging paging;
    gint64 as_of;
    if (!read_query(request, &query, error) || !ls_request_paging(request, &paging, error) ||
        !ls_request_time(request, "as_of", &as_of, error))
        return false;
    return ls_reply_found(request, as_of == LS_TIME_NONE
                                       ? ls_links_list(request->db, &query, &paging, error)
                                       : ls_past_links(request->db, &query, as_of, &paging, error));
}

static bool count_links(LsRequest *request, GError **error)
{
    LsLinkQuery query;
    if (ls_request_query(request, "as_of"))
        return ls_fail(error, LS_ERROR_INVALID, "as_of: the past can be listed, but not counted");
    gint64 count = read_query(request, &query, error) ? ls_links_count(request->db, &query, error) : -1;
    return count >= 0 && ls_reply_found(request, json_pack("{s:I}", "count", (json_int_t)count));
}

static bool reply_entry(LsRequest *request, GError **error)
{
    return ls_reply_found(request, ls_entry_load(request->db, request->argument, LS_DETAIL_FULL, error));
}

static bool get_link(LsRequest *request, GError **error)
{
    gint64 as_of;
    if (!ls_request_time(request, "as_of", &as_of, error))
        return false;
    return as_of == LS_TIME_NONE
               ? reply_entry(request, error)
               : ls_reply_found(request, ls_past_entry(request->db, request->argument, as_of, error));
}

/* Not finding one is no error: a form asks before it saves. */
static bool find_link(LsRequest *request, GError **error)
{
    g_autofree char *url = ls_url_from_text(ls_text_or(ls_request_query(request, "url"), ""), error);
    g_autofree char *url_norm = url ? ls_url_normalize(url, error) : NULL;
    g_prefix_error(error, "url: ");
    if (!url_norm)
        return false;
    LsLinkId id = ls_link_id(url_norm);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, id.text);
    g_autoptr(json_t) entries = ls_entries_load(request->db, ids, LS_DETAIL_CARD, error);
    return entries &&
           ls_reply_found(request, json_pack("{s:s, s:O?}", "url", url, "entry", json_array_get(entries, 0)));
}

static bool save_link(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    return body && ls_command_save_object(ls_request_write(request), body, error) &&
           ls_request_commit(request, MHD_HTTP_CREATED, NULL);
}

/* Answers with the entry as it then is, or with nothing for the trash or a place. */
static bool change_link(LsRequest *request, const LsEventType *type, json_t *changes, GError **error)
{
    return ls_command_change_link(ls_request_write(request), request->db, request->argument, type, changes,
                                  error) &&
           ls_request_commit(request, MHD_HTTP_NO_CONTENT,
                             type == &ls_link_trashed || type == &ls_link_progressed ? NULL : reply_entry);
}

static bool edit_link(LsRequest *request, GError **error)
{
    g_autoptr(json_t) changes = ls_request_object(request, error);
    return changes && change_link(request, &ls_link_edited, changes, error);
}

static bool put_place(LsRequest *request, GError **error)
{
    g_autoptr(json_t) place = ls_request_object(request, error);
    return place && change_link(request, &ls_link_progressed, place, error);
}

static bool trash_link(LsRequest *request, GError **error)
{
    return change_link(request, &ls_link_trashed, NULL, error);
}

static bool restore_link(LsRequest *request, GError **error)
{
    return change_link(request, &ls_link_restored, NULL, error);
}

static bool split_link(LsRequest *request, GError **error)
{
    return change_link(request, &ls_link_split, NULL, error);
}

static bool change_links(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    g_auto(LsBulkChange) change = { 0 };
    if (!body || !ls_bulk_change_plan(&change, request->db, body, error))
        return false;
    if (ls_json_flag(body, "dry_run"))
        return ls_reply_found(request, json_pack("{s:i}", "links", (int)change.subject_ids->len));
    return ls_command_change_links(ls_request_write(request), request->db, &change, error) &&
           ls_request_commit(request, MHD_HTTP_OK, NULL);
}

const LsRoute ls_link_routes[] = {
    { "POST", "/v1/links", LS_NEEDS_SAVE, LS_RUNS_QUICKLY, 64 * LS_MIB, save_link },
    { "GET", "/v1/links", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_links },
    { "GET", "/v1/links/count", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, count_links },
    { "GET", "/v1/links/find", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, find_link },
    { "POST", "/v1/links/bulk", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, change_links },
    { "GET", "/v1/links/{subject_id}", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, get_link },
    { "PATCH", "/v1/links/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_MIB, edit_link },
    { "DELETE", "/v1/links/{subject_id}", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, trash_link },
    { "PUT", "/v1/links/{subject_id}/place", LS_NEEDS_FULL, LS_RUNS_WITH_DB, 4 * LS_KIB, put_place },
    { "POST", "/v1/links/{subject_id}/restore", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, restore_link },
    { "POST", "/v1/links/{subject_id}/split", LS_NEEDS_FULL, LS_RUNS_WITH_DB, LS_KIB, split_link },
    { 0 },
};
