#include "query/links.h"

#include "query/search/find.h"
#include "query/search/match.h"
#include "query/tags.h"
#include "subjects/words/stem.h"

/* More than any library has, and still a number that a page can count to. */
#define NO_LIMIT (G_MAXINT - 1)
/* A text may be a megabyte, and is only needed for its snippet. */
#define TEXTS_AT_ONCE 25
#define TEXT_BYTES_PER_PAGE ((size_t)64 << 20)

typedef struct {
    LsFinder finder;
    LsTerm *term;
} Search;

static void search_clear(Search *search)
{
    g_strfreev(search->finder.languages);
    ls_term_free(search->term);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* A query does not say what language it is in, so its words are stemmed for each that the library has. */
static char **load_languages(LsDb *db, GError **error)
{
    const char *const *others = ls_stem_languages + 1;
    g_autofree char *codes = ls_db_array(others, g_strv_length((char **)others));
    g_autoptr(PGresult) rows = ls_db_run(db, "query/sql/languages", LS_PARAMS(codes), error);
    return rows ? ls_db_strings(rows, 0, 0) : NULL;
}

static bool search_init(Search *search, LsDb *db, const LsLinkQuery *query, GError **error)
{
    search->finder = (LsFinder){ db, .sort = query->sort, .ascending = query->ascending };
    search->term = ls_find_term(query, error);
    if (!search->term || !(query->text || query->within || query->tags[0]))
        return search->term != NULL;
    g_autoptr(GTree) aliases = ls_tags_aliases(db, error);
    if (!aliases)
        return false;
    ls_match_aliases(search->term, aliases);
    search->finder.languages = load_languages(db, error);
    return search->finder.languages != NULL;
}

/* Once a page has had its share of text, snippets come from what a card holds. */
static json_t *load_marked(LsDb *db, const GPtrArray *ids, const GPtrArray *sought, GError **error)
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
    g_auto(Search) search = { 0 };
    if (!search_init(&search, db, query, error))
        return NULL;
    g_autoptr(GPtrArray) sought = ls_term_sought(search.term);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_auto(LsPageRows) page = { 0 };
    bool ranks = sought->len > 0 && query->sort == LS_SORT_BEST && !query->ascending;
    if (ranks ? !ls_find_ranked(&search.finder, search.term, paging, ids, &page.next, error)
              : !ls_find(&search.finder, search.term, paging, &page, error))
        return NULL;
    ls_find_ids(&page, ids);

    json_t *entries = sought->len > 0 ? load_marked(db, ids, sought, error)
                                      : ls_entries_load(db, ids, LS_DETAIL_CARD, error);
    return entries ? ls_page_new(entries, page.next) : NULL;
}

GPtrArray *ls_links_ids(LsDb *db, const LsLinkQuery *query, gint64 offset, gint64 limit, GError **error)
{
    g_auto(Search) search = { 0 };
    if (!search_init(&search, db, query, error))
        return NULL;
    search.finder.offset = offset;
    LsPaging paging = { limit > 0 && limit < NO_LIMIT ? (guint)limit : NO_LIMIT };
    g_auto(LsPageRows) page = { 0 };
    if (!ls_find(&search.finder, search.term, &paging, &page, error))
        return NULL;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    ls_find_ids(&page, ids);
    return ids;
}

gint64 ls_links_count(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_auto(Search) search = { 0 };
    return search_init(&search, db, query, error) ? ls_find_count(&search.finder, search.term, error) : -1;
}
