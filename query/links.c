#include "query/links.h"

#include "query/search/find.h"
#include "query/search/match.h"

/* More than any library has, and still a number that a page can count to. */
#define NO_LIMIT (G_MAXINT - 1)
/* A text may be a megabyte, and is only needed for its snippet. */
#define TEXTS_AT_ONCE 25
#define TEXT_BYTES_PER_PAGE ((size_t)64 << 20)

/* Once a page has had its share of text, snippets come from what a card holds. */
json_t *ls_links_load_marked(LsDb *db, const GPtrArray *ids, const GPtrArray *sought, GError **error)
{
    g_autoptr(json_t) marked = json_array();
    size_t text_bytes = 0;
    for (guint next = 0; next < ids->len;) {
        g_autoptr(GPtrArray) some = g_ptr_array_new();
        while (next < ids->len && some->len < TEXTS_AT_ONCE)
            g_ptr_array_add(some, ids->pdata[next++]);
        g_autoptr(json_t) entries = ls_entries_load(
            db, some, text_bytes < TEXT_BYTES_PER_PAGE ? LS_DETAIL_TEXT : LS_DETAIL_CARD, error);
        if (!entries)
            return NULL;
        size_t i;
        json_t *entry;
        json_array_foreach (entries, i, entry) {
            text_bytes += json_string_length(json_object_get(entry, "text_content"));
            ls_match_mark(sought, entry);
        }
        json_array_extend(marked, entries);
    }
    return g_steal_pointer(&marked);
}

json_t *ls_links_list(LsDb *db, const LsLinkQuery *query, const LsPaging *paging, GError **error)
{
    g_autoptr(LsTerm) term = ls_find_present_term(db, query, error);
    return term ? ls_links_list_term(db, term, query, paging, error) : NULL;
}

json_t *ls_links_list_term(LsDb *db, const LsTerm *term, const LsLinkQuery *query, const LsPaging *paging,
                           GError **error)
{
    g_autoptr(GPtrArray) sought = ls_term_sought(term);
    bool can_rank = sought->len > 0 && !query->ascending;
    const LsFinder finder = { db, can_rank ? query->sort : MAX(query->sort, LS_SORT_SAVED),
                              query->ascending };
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *next = NULL;
    if (!ls_find(&finder, term, paging, ids, &next, error))
        return NULL;
    json_t *entries = sought->len > 0 ? ls_links_load_marked(db, ids, sought, error)
                                      : ls_entries_load(db, ids, LS_DETAIL_CARD, error);
    return entries ? ls_page_new(entries, next) : NULL;
}

GPtrArray *ls_links_ids(LsDb *db, const LsLinkQuery *query, gint64 offset, gint64 limit, GError **error)
{
    g_autoptr(LsTerm) term = ls_find_present_term(db, query, error);
    const LsFinder finder = { db, MAX(query->sort, LS_SORT_SAVED), query->ascending, offset };
    const LsPaging paging = { limit > 0 && limit < NO_LIMIT ? (guint)limit : NO_LIMIT };
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *next = NULL;
    return term && ls_find(&finder, term, &paging, ids, &next, error) ? g_steal_pointer(&ids) : NULL;
}

gint64 ls_links_count(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_autoptr(LsTerm) term = ls_find_present_term(db, query, error);
    return term ? ls_find_count(db, term, error) : -1;
}
