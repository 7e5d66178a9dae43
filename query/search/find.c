/* PostgreSQL answers what it can, so that plain lists need no searcher. */
#include "query/search/find.h"

#include "query/search/list.h"
#include "query/search/match.h"
#include "query/search/searcher.h"
#include "query/searches/searches.h"
#include "query/tags.h"

/* An answer has to fit in a NATS message. */
#define IDS_AT_ONCE 20000

static bool add_ids(const json_t *answer, GPtrArray *ids)
{
    const json_t *found = json_object_get(answer, "ids");
    for (size_t i = 0; i < json_array_size(found); i++)
        g_ptr_array_add(ids, g_strdup(json_string_value(json_array_get(found, i))));
    return ls_json_flag(answer, "more");
}

static bool find_ranked(const LsTerm *term, const LsPaging *paging, GPtrArray *ids, char **next,
                        GError **error)
{
    gint64 offset;
    if (!ls_cursor_read_offset(paging->cursor, &offset, error))
        return false;
    g_autoptr(json_t) answer = ls_searcher_ask(term,
                                               json_pack("{s:b, s:I, s:i}", "ranked", true, "offset",
                                                         (json_int_t)offset, "limit", (int)paging->limit),
                                               error);
    *next = add_ids(answer, ids) ? ls_cursor_write_offset(offset + paging->limit) : NULL;
    return answer != NULL;
}

static bool find_by_time(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                         char **next, GError **error)
{
    gint64 time = 0;
    g_autoptr(GString) key = g_string_new(NULL);
    if (paging->cursor && !ls_cursor_read(paging->cursor, &time, key, error))
        return false;
    bool more = true;
    for (guint done = 0; more && done < paging->limit; done += IDS_AT_ONCE) {
        g_autoptr(json_t) answer = ls_searcher_ask(
            term,
            json_pack("{s:b, s:b, s:I, s:s*, s:I, s:i}", /* clang-format off */
                "by_change", finder->sort == LS_SORT_MODIFIED, "ascending", finder->ascending,
                "after_time", (json_int_t)time, "after_id", key->len > 0 ? key->str : NULL,
                "offset", (json_int_t)(done == 0 ? finder->offset : 0),
                "limit", (int)MIN(paging->limit - done, IDS_AT_ONCE)), error); /* clang-format on */
        if (!answer)
            return false;
        more = add_ids(answer, ids);
        time = ls_json_int(answer, "last_time");
        g_string_assign(key, more ? ids->pdata[ids->len - 1] : "");
    }
    *next = more ? ls_cursor_write(time, key->str) : NULL;
    return true;
}

/* The searcher has no titles. */
static bool find_by_title(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                          char **next, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *nothing = NULL;
    return find_by_time(&(LsFinder){ .sort = LS_SORT_SAVED }, term, &(LsPaging){ G_MAXINT }, all, &nothing,
                        error) &&
           ls_list_sort(finder, all, paging, ids, next, error);
}

bool ls_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids, char **next,
             GError **error)
{
    if (ls_list_can_answer(term))
        return ls_list_find(finder, term, paging, ids, next, error);
    if (finder->sort == LS_SORT_BEST)
        return find_ranked(term, paging, ids, next, error);
    return (finder->sort == LS_SORT_TITLE ? find_by_title : find_by_time)(finder, term, paging, ids, next,
                                                                          error);
}

gint64 ls_find_count(LsDb *db, const LsTerm *term, GError **error)
{
    if (ls_list_can_answer(term))
        return ls_list_count(db, term, error);
    g_autoptr(json_t) answer = ls_searcher_ask(term, json_object(), error);
    return answer ? ls_json_int(answer, "count") : -1;
}

void ls_find_ids(const LsPageRows *page, GPtrArray *ids)
{
    for (int row = 0; row < page->count; row++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(page->rows, row, 0)));
}

static void want(LsTerm *root, const char *state, LsWanted wanted)
{
    if (wanted != LS_EITHER)
        ls_term_add(root, wanted == LS_YES ? ls_term_state(state) : ls_term_negate(ls_term_state(state)));
}

static void want_after(LsTerm *root, LsTermKind kind, gint64 time)
{
    if (time == LS_TIME_NONE)
        return;
    LsTerm *term = ls_term_new(kind);
    term->since = ls_time_in_range(time + 1) ? time + 1 : time;
    ls_term_add(root, term);
}

void ls_find_narrow(LsTerm *root, const LsLinkQuery *query)
{
    for (const char *const *tag = query->tags; *tag; tag++)
        ls_term_add(root, ls_term_tag(*tag));
    g_autoptr(GPtrArray) leaves = ls_term_leaves(root);
    bool with_trash = query->with_trash;
    for (guint i = 0; i < leaves->len; i++)
        with_trash |= ((const LsTerm *)leaves->pdata[i])->state == ls_link_state_find("trashed");
    want(root, "trashed", with_trash ? LS_EITHER : LS_NO);
    want(root, "read", query->read);
    want(root, "archived", query->archived);
    want(root, "public", query->public);
    want(root, "tagged", query->tagged);
    want(root, "link", query->link);
    want_after(root, LS_TERM_SAVED, query->saved_after);
    want_after(root, LS_TERM_MODIFIED, query->modified_after);
}

LsTerm *ls_find_term(LsDb *db, const LsLinkQuery *query, GError **error)
{
    LsTerm *root = ls_searches_read_query(db, query->text ? query->text : "", error);
    LsTerm *within = root ? ls_searches_read_query(db, query->within ? query->within : "", error) : NULL;
    if (!within) {
        ls_term_free(root);
        return NULL;
    }
    ls_term_add(root, within);
    ls_find_narrow(root, query);
    return root;
}

LsTerm *ls_find_present_term(LsDb *db, const LsLinkQuery *query, GError **error)
{
    g_autoptr(LsTerm) term = ls_find_term(db, query, error);
    if (!term || !(query->text || query->within || query->tags[0]))
        return g_steal_pointer(&term);
    g_autoptr(GTree) aliases = ls_tags_aliases(db, error);
    if (!aliases)
        return NULL;
    ls_match_aliases(term, aliases);
    return g_steal_pointer(&term);
}
