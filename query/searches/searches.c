#include "query/searches/searches.h"

#include "common/error.h"
#include "query/search/find.h"
#include "query/search/list.h"
#include "query/search/match.h"
#include "query/tags.h"

/* Counting holds one of the threads that every list needs. */
#define COUNTING_LIMIT (15 * G_TIME_SPAN_SECOND)

json_t *ls_searches_load(LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, "query/searches/sql/list", LS_NO_PARAMS, error);
    return rows ? ls_searches_arrange(ls_db_rows_json(rows)) : NULL;
}

json_t *ls_searches_load_uses(LsDb *db, GError **error)
{
    return ls_db_select_all(db, "query/searches/sql/list-uses", LS_NO_PARAMS, error);
}

typedef struct {
    LsDb *db;
    json_t *searches; /* once one is asked for */
} Loader;

static const char *look_up(const char *name, void *data, GError **error)
{
    Loader *loader = data;
    loader->searches = loader->searches ? loader->searches : ls_searches_load(loader->db, error);
    return ls_json_text(ls_searches_by_name(loader->searches, name), "q");
}

LsTerm *ls_searches_read_query(LsDb *db, const char *text, GError **error)
{
    Loader loader = { db };
    LsTerm *term = ls_term_parse_with(text, look_up, &loader, error);
    json_decref(loader.searches);
    return term;
}

typedef struct {
    LsDb *db;
    const json_t *searches;
    GTree *aliases;
    gint64 deadline;
    GError *outage; /* of the searcher, which is then not waited for again */
} Counter;

static gint64 count(Counter *counter, const char *q, GError **error)
{
    if (g_get_monotonic_time() > counter->deadline) {
        ls_fail(error, LS_ERROR_TRANSIENT, "counting those before it took too long");
        return -1;
    }
    g_autoptr(LsTerm) term = ls_searches_parse(counter->searches, q, error);
    if (!term)
        return -1;
    ls_find_narrow(term, &LS_LINK_QUERY_INIT);
    ls_match_aliases(term, counter->aliases);
    if (ls_list_can_answer(term))
        return ls_list_count(counter->db, term, error);
    gint64 found = counter->outage ? -1 : ls_find_count(counter->db, term, &counter->outage);
    if (found < 0)
        g_propagate_error(error, g_error_copy(counter->outage));
    return found;
}

json_t *ls_searches_list(LsDb *db, bool with_counts, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(db, error);
    g_autoptr(GTree) aliases = NULL;
    if (!searches ||
        (with_counts && json_array_size(searches) > 0 && !(aliases = ls_tags_aliases(db, error))))
        return NULL;
    Counter counter = { db, searches, aliases, g_get_monotonic_time() + COUNTING_LIMIT };
    json_t *list = json_array();
    size_t i;
    const json_t *search;
    json_array_foreach (searches, i, search) {
        json_t *shown = ls_search_shown(search);
        json_array_append_new(list, shown);
        if (!with_counts)
            continue;
        g_autoptr(GError) problem = NULL;
        gint64 found = count(&counter, ls_json_text(search, "q"), &problem);
        json_object_update_new(shown, json_pack("{s:o?, s:s?}", "count", problem ? NULL : json_integer(found),
                                                "problem", problem ? problem->message : NULL));
    }
    g_clear_error(&counter.outage);
    return list;
}
