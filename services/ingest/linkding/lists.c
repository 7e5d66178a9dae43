/* Reading bookmarks. */
#include "common/error.h"
#include "common/text.h"
#include "query/links.h"
#include "services/ingest/linkding/bookmark.h"
#include "services/ingest/linkding/handlers.h"
#include "services/ingest/linkding/syntax.h"
#include "services/ingest/linkding/wire.h"

/* A page may be the whole library, and only its text is held whole. */
#define ENTRIES_AT_ONCE 500
#define MAX_PUBLIC_LIMIT 1000

static const struct {
    const char *name;
    LsSort sort;
    bool ascending;
} sorts[] = {
    { "added_asc", LS_SORT_SAVED, true },         { "modified_asc", LS_SORT_MODIFIED, true },
    { "modified_desc", LS_SORT_MODIFIED, false }, { "title_asc", LS_SORT_TITLE, true },
    { "title_desc", LS_SORT_TITLE, false },
};

static LsWanted read_wanted(const LsRequest *request, const char *name, const char *yes, const char *no)
{
    const char *value = ls_text_or(ls_request_query(request, name), "");
    return g_str_equal(value, yes) ? LS_YES : g_str_equal(value, no) ? LS_NO : LS_EITHER;
}

static gint64 read_time(const LsRequest *request, const char *name)
{
    gint64 time;
    return ls_request_time(request, name, &time, NULL) ? time : LS_TIME_NONE;
}

static LsLinkQuery read_query(const LsRequest *request)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.link = LS_YES;
    query.read = read_wanted(request, "unread", "no", "yes");
    query.public = read_wanted(request, "shared", "yes", "no");
    query.saved_after = read_time(request, "added_since");
    query.modified_after = read_time(request, "modified_since");
    query.sort = LS_SORT_SAVED;
    for (size_t i = 0; i < G_N_ELEMENTS(sorts); i++) {
        if (g_strcmp0(ls_request_query(request, "sort"), sorts[i].name) == 0) {
            query.sort = sorts[i].sort;
            query.ascending = sorts[i].ascending;
        }
    }
    return query;
}

static bool add_bookmarks(LsDb *db, GString *page, const GPtrArray *ids, GError **error)
{
    for (guint start = 0; start < ids->len; start += ENTRIES_AT_ONCE) {
        g_autoptr(GPtrArray) some = g_ptr_array_new();
        for (guint i = start; i < MIN(start + ENTRIES_AT_ONCE, ids->len); i++)
            g_ptr_array_add(some, ids->pdata[i]);
        g_autoptr(json_t) entries = ls_entries_load(db, some, LS_DETAIL_CARD, error);
        g_autoptr(json_t) bookmarks = entries ? ls_bookmarks_from_entries(db, entries, error) : NULL;
        if (!bookmarks)
            return false;
        ls_linkding_page_add(page, bookmarks);
    }
    return true;
}

static bool send_matches(LsRequest *request, const LsLinkQuery *query, LsWindow window, GError **error)
{
    g_autoptr(GPtrArray) ids = ls_links_ids(request->db, query, window.offset, window.limit, error);
    if (!ids)
        return false;
    bool reaches_end = ids->len < window.limit && (ids->len > 0 || window.offset == 0);
    gint64 count = reaches_end ? window.offset + ids->len : ls_links_count(request->db, query, error);
    if (count < 0)
        return false;
    g_autoptr(GString) page = ls_linkding_page_begin(request, window, count);
    return add_bookmarks(request->db, page, ids, error) &&
           ls_linkding_page_send(request, g_steal_pointer(&page));
}

static bool list(LsRequest *request, LsLinkQuery query, GError **error)
{
    LsWindow window = ls_linkding_window(request);
    g_autofree char *text = ls_linkding_translate(ls_text_or(ls_request_query(request, "q"), ""));
    query.text = ls_text_or(text, NULL);
    g_autofree char *bundle = ls_linkding_bundle_term(request, error);
    if (!bundle)
        return false;
    query.within = ls_text_or(bundle, NULL);
    g_autoptr(GError) failure = NULL;
    if (text && request->caller.may_read && send_matches(request, &query, window, &failure))
        return true;
    /* A search that makes no sense finds nothing. */
    if (!failure || g_error_matches(failure, LS_ERROR, LS_ERROR_INVALID))
        return ls_linkding_reply_page(request, window, 0, NULL);
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool ls_linkding_list_active(LsRequest *request, GError **error)
{
    LsLinkQuery query = read_query(request);
    query.archived = LS_NO;
    return list(request, query, error);
}

bool ls_linkding_list_archived(LsRequest *request, GError **error)
{
    LsLinkQuery query = read_query(request);
    query.archived = LS_YES;
    return list(request, query, error);
}

/* Not the usual search, whose matches would give away the words of notes. */
static bool list_for_strangers(LsRequest *request, GError **error)
{
    LsWindow window = ls_linkding_window(request);
    window.limit = MIN(window.limit, MAX_PUBLIC_LIMIT);
    g_autoptr(PGresult) rows =
        ls_db_run(request->db, "services/ingest/linkding/sql/list-public",
                  LS_PARAMS(ls_text_or(ls_request_query(request, "q"), ""), ls_db_number(window.offset).text,
                            ls_db_number(window.limit).text),
                  error);
    if (!rows)
        return false;
    gint64 count;
    g_autoptr(json_t) links = ls_linkding_page_rows(rows, &count);
    g_autoptr(json_t) bookmarks = ls_bookmarks_from_entries(request->db, links, error);
    return bookmarks && ls_linkding_reply_page(request, window, count, bookmarks);
}

bool ls_linkding_list_shared(LsRequest *request, GError **error)
{
    if (!ls_linkding_shares())
        return ls_linkding_reply_page(request, ls_linkding_window(request), 0, NULL);
    if (!request->caller.may_read)
        return list_for_strangers(request, error);
    LsLinkQuery query = read_query(request);
    query.public = LS_YES;
    return list(request, query, error);
}

bool ls_linkding_get(LsRequest *request, GError **error)
{
    g_autoptr(json_t) entry = ls_bookmark_entry_by_id(request, error);
    return entry && ls_reply_found(request, ls_bookmark_from_entry(request->db, entry, error));
}
