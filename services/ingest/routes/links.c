/* Reading and changing the library's entries. */
#include "query/links.h"
#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "query/past.h"
#include "services/ingest/edit.h"
#include "services/ingest/routes.h"
#include "services/ingest/selection.h"
#include "subjects/link/events.h"
#include "subjects/link/id.h"

static bool read_query(const LsRequest *request, LsLinkQuery *query, GError **error)
{
    static const char *const sorts[] = { "best", "saved", "modified", "title" }; /* by LsSort */
    if (!ls_selection_from_query(request, query, error))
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

/* Answers with the entry as it then is, or with nothing for the trash or a place. */
static bool change_link(LsRequest *request, const LsEventType *type, json_t *changes, GError **error)
{
    g_autoptr(json_t) entry = ls_entry_load(request->db, request->argument, LS_DETAIL_CARD, error);
    g_autoptr(json_t) payload = entry && type == &ls_link_edited
                                    ? ls_edit_payload(request->db, entry, changes, error)
                                    : json_incref(changes);
    if (!entry || (changes && !payload))
        return false;
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    if (!ls_edit_entry_as(write, entry, request->argument, type, payload, error))
        return false;
    const char *id = ls_write_correlation_id(write);
    json_t *receipt =
        json_pack("{s:s, s:s, s:s}", "subject_id", request->argument, "event_id", id, "correlation_id", id);
    return ls_write_commit(write, MHD_HTTP_NO_CONTENT, receipt,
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

/* Many entries at once */

static bool read_action(const json_t *body, const LsEventType **type, GError **error)
{
    static const char *const keys[] = { "q",      "within",  "tags",   "except",  "subject_ids",
                                        "action", "changes", "expect", "dry_run", NULL };
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)body, key, value)
        if (!g_strv_contains(keys, key))
            return ls_fail(error, LS_ERROR_INVALID, "%s: not a key of this request", key);
    value = json_object_get(body, "dry_run");
    if (value && !json_is_boolean(value))
        return ls_fail(error, LS_ERROR_INVALID, "dry_run: must be true or false");

    const char *action = ls_text_or(ls_json_text(body, "action"), "");
    *type = g_str_equal(action, "trash")     ? &ls_link_trashed
            : g_str_equal(action, "restore") ? &ls_link_restored
                                             : &ls_link_edited;
    if (*type == &ls_link_edited && !g_str_equal(action, "edit"))
        return ls_fail(error, LS_ERROR_INVALID, "action: must be edit, trash or restore");
    if ((*type == &ls_link_edited) != (json_object_size(json_object_get(body, "changes")) > 0))
        return ls_fail(error, LS_ERROR_INVALID,
                       "changes: an edit needs an object of them, and no other action has any");
    return true;
}

/* Takes @ids, which may be NULL. */
static GPtrArray *leave_out(GPtrArray *ids, const json_t *except)
{
    g_autoptr(GHashTable) unwanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(except); i++)
        g_hash_table_add(unwanted, (char *)ls_text_or(json_string_value(json_array_get(except, i)), ""));
    GPtrArray *kept = ids ? g_ptr_array_new_with_free_func(g_free) : NULL;
    for (guint i = 0; ids && i < ids->len; i++)
        if (!g_hash_table_contains(unwanted, ids->pdata[i]))
            g_ptr_array_add(kept, g_steal_pointer(&ids->pdata[i]));
    g_clear_pointer(&ids, g_ptr_array_unref);
    return kept;
}

static GPtrArray *chosen_links(LsDb *db, const json_t *body, GError **error)
{
    const json_t *named = json_object_get(body, "subject_ids");
    const json_t *except = json_object_get(body, "except");
    LsLinkQuery query;
    if (!ls_selection_from_body(body, &query, error))
        return NULL;
    if (query.text && !named && (!except || json_is_array(except)))
        return leave_out(ls_links_ids(db, &query, 0, 0, error), except);
    if (json_is_array(named) && json_array_size(named) <= LS_PAGE_MAX_LIMIT && !json_object_get(body, "q") &&
        !ls_selection_is_given(&query) && !except)
        return ls_entries_named(db, named, error);
    ls_fail(error, LS_ERROR_INVALID, "say which links: either q, or up to %d subject_ids", LS_PAGE_MAX_LIMIT);
    return NULL;
}

/* A search changes nothing unless the caller has seen how much it finds. */
static bool check_count(const json_t *body, guint count, GError **error)
{
    const json_t *expected = json_object_get(body, "expect");
    if (expected ? !json_is_integer(expected) : json_object_get(body, "q") != NULL)
        return ls_fail(error, LS_ERROR_INVALID, "expect: must be the number of links that a dry_run gave");
    return !expected || json_integer_value(expected) == count ||
           ls_fail(error, LS_ERROR_CONFLICT, "expect: there are %u links now, so nothing was changed", count);
}

static GPtrArray *links_to_change(LsDb *db, const json_t *body, const LsEventType *type, GError **error)
{
    g_autoptr(GPtrArray) ids = chosen_links(db, body, error);
    return ids && type != &ls_link_edited ? ls_edit_select_moving(db, ids, type == &ls_link_trashed, error)
                                          : g_steal_pointer(&ids);
}

static json_t *bulk_receipt(const LsWrite *write, gint64 links)
{
    return json_pack("{s:I, s:s}", "links", (json_int_t)links, "correlation_id",
                     ls_write_correlation_id(write));
}

static bool change_links(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    const LsEventType *type = &ls_link_edited;
    g_autoptr(GPtrArray) ids =
        body && read_action(body, &type, error) ? links_to_change(request->db, body, type, error) : NULL;
    if (!ids)
        return false;
    json_t *changes = json_object_get(body, "changes");
    g_autoptr(json_t) payload =
        changes && type == &ls_link_edited ? ls_edit_payload(request->db, NULL, changes, error) : NULL;
    if (type == &ls_link_edited && !payload)
        return false;
    if (ls_json_flag(body, "dry_run"))
        return ls_reply_found(request, json_pack("{s:i}", "links", (int)ids->len));
    LsWrite *write = ls_write_new(request, ls_lane_for(ids->len));
    /* A repeat may find other links, since the first attempt has changed them. */
    gint64 stored = ls_write_count_stored(write, request->db);
    gint64 expected = ls_json_int(body, "expect");
    if (stored > 0 && (expected ? stored >= expected : ids->len == 0))
        return ls_reply_found(request, bulk_receipt(write, expected ? expected : stored));
    return check_count(body, ids->len, error) &&
           ls_edit_entries(write, request->db, ids, type, payload, error) &&
           ls_write_commit(write, MHD_HTTP_OK, bulk_receipt(write, ids->len), NULL);
}

const LsRoute ls_link_routes[] = {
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
