/* Ranking reads a match's whole vector, which is too slow to do for all. So the matches in titles and tags
 * come first, the rest follow, and each of these tiers is ranked a window at a time, from the newest. */
#include "common/error.h"
#include "common/text.h"
#include "query/search/find.h"
#include "query/search/tsquery.h"

#include <string.h>

#define WINDOW 200

typedef enum {
    IN_TITLES,
    ELSEWHERE,
    TIERS,
} Tier;

/* As a cursor: "tier-shown-window". */
typedef struct {
    guint64 tier;
    guint64 shown; /* how many of the window were on earlier pages */
    char *window;  /* its cursor, or NULL for the first */
} Place;

static void place_clear(Place *place)
{
    g_free(place->window);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

static bool read_place(const char *cursor, Place *place, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(cursor, "-", 3);
    if (g_strv_length(parts) != 3 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, TIERS - 1, &place->tier, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, WINDOW, &place->shown, NULL))
        return ls_fail(error, LS_ERROR_INVALID, "cursor: not the \"next\" of an earlier page");
    place->window = g_strdup(ls_text_or(parts[2], NULL));
    return true;
}

static LsTerm *in_tier(const LsTerm *term, Tier tier)
{
    LsTerm *titled = ls_term_new(LS_TERM_ALL);
    LsTerm *whole = ls_term_new(LS_TERM_ALL);
    for (guint i = 0; i < term->children->len; i++) {
        LsTerm *condition = ls_term_copy(term->children->pdata[i]);
        g_autoptr(GPtrArray) sought = ls_term_sought(condition);
        for (guint j = 0; j < sought->len; j++)
            ((LsTerm *)sought->pdata[j])->titles_only = true;
        if (sought->len > 0 && tier == ELSEWHERE)
            ls_term_add(whole, ls_term_copy(term->children->pdata[i]));
        ls_term_add(sought->len > 0 ? titled : whole, condition);
    }
    ls_term_add(whole, tier == IN_TITLES ? titled : ls_term_negate(titled));
    return whole;
}

static PGresult *rank(const LsFinder *finder, const LsTerm *term, const LsPageRows *window, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    ls_find_ids(window, ids);
    g_autofree char *array = ls_db_list(ids);

    /* A whole word counts once more than one that it only begins. */
    g_autoptr(LsTerm) whole = ls_term_copy(term);
    g_autoptr(GPtrArray) sought = ls_term_sought(whole);
    for (guint i = 0; i < sought->len; i++)
        ((LsTerm *)sought->pdata[i])->prefix = false;
    g_autofree char *begun = ls_tsquery(term, LS_TSQUERY_TRACE, finder->languages);
    g_autofree char *words = ls_tsquery(whole, LS_TSQUERY_TRACE, finder->languages);
    return ls_db_run(finder->db, "query/sql/rank-links", LS_PARAMS(array, begun, words), error);
}

static bool take_from_window(const LsFinder *finder, const LsTerm *term, Place *place, guint limit,
                             GPtrArray *ids, GError **error)
{
    g_autoptr(LsTerm) tier = in_tier(term, (Tier)place->tier);
    g_auto(LsPageRows) window = { 0 };
    if (!ls_find(finder, tier, &(LsPaging){ WINDOW, place->window }, &window, error))
        return false;
    g_autoptr(PGresult) ranked = window.count > 0 ? rank(finder, term, &window, error) : NULL;
    if (window.count > 0 && !ranked)
        return false;

    guint count = (guint)PQntuples(ranked);
    for (; place->shown < count && ids->len < limit; place->shown++)
        g_ptr_array_add(ids, g_strdup(ls_db_text(ranked, (int)place->shown, 0)));
    if (place->shown >= count) {
        Place next = { window.next ? place->tier : place->tier + 1, 0, g_strdup(window.next) };
        place_clear(place);
        *place = next;
    }
    return true;
}

bool ls_find_ranked(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                    char **next, GError **error)
{
    g_auto(Place) place = { 0 };
    if (paging->cursor && !read_place(paging->cursor, &place, error))
        return false;
    while (place.tier < TIERS && ids->len < paging->limit)
        if (!take_from_window(finder, term, &place, paging->limit, ids, error))
            return false;
    if (place.tier < TIERS)
        *next = g_strdup_printf("%d-%d-%s", (int)place.tier, (int)place.shown, ls_text_or(place.window, ""));
    return true;
}
