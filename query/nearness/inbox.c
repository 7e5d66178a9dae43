/* People save and dismiss items between two pages. So a cursor carries the time of the first page, an item's
 * rank depends only on what was there then, and a page begins after a rank rather than at a place. */
#include "query/nearness/inbox.h"

#include "common/error.h"
#include "common/text.h"
#include "query/nearness/measures.h"

#include <string.h>

#define LIST_ITEMS "query/feeds/sql/list-items"
#define BACKGROUND_ITEMS 1000

#define MEANING_SHARE 0.65F
/* Texts on one subject have about half the cosine in words that they have in meaning. */
#define WORDS_SCALE 2.0F
/* Below these, the nearest entry is only the least far, and is not named. */
#define NEAR_IN_MEANING 0.35F
#define NEAR_IN_WORDS 0.18F

typedef struct {
    gint64 score; /* in millionths */
    gint64 dated_at;
    const char *id;
    int row;
    int near; /* a row of the kept entries, or -1 */
} Rank;

/* Where a walk through the pages stands. */
typedef struct {
    gint64 as_of;
    const char *rest; /* the cursor of the items that are too old to be ranked, or "" */
    Rank last;        /* without an id on the first page */
    bool by_words; /* the scores of the two measures do not compare, so later pages keep to the first one's */
    char **parts;
} Walk;

static void clear_walk(Walk *walk)
{
    g_strfreev(walk->parts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, clear_walk)

static char *write_cursor(const Walk *walk, const Rank *last)
{
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s %s %d", last->score,
                                           last->dated_at, last->id, walk->rest, walk->by_words);
    return ls_cursor_write(walk->as_of, key);
}

/* False for a cursor that is not one of these. */
static bool read_cursor(const char *cursor, Walk *walk)
{
    g_autoptr(GString) key = g_string_new(NULL);
    if (!ls_cursor_read(cursor, &walk->as_of, key, NULL))
        return false;
    char **parts = walk->parts = g_strsplit(key->str, " ", -1);
    if (g_strv_length(parts) != 5)
        return false;
    walk->last = (Rank){ g_ascii_strtoll(parts[0], NULL, 10), g_ascii_strtoll(parts[1], NULL, 10), parts[2] };
    walk->rest = parts[3];
    walk->by_words = *parts[4] == '1';
    return true;
}

/* Negative if @a comes first. */
static int compare_ranks(const void *a, const void *b)
{
    const Rank *left = a, *right = b;
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    if (left->dated_at != right->dated_at)
        return left->dated_at > right->dated_at ? -1 : 1;
    return strcmp(right->id, left->id);
}

static const char *text_at(const PGresult *rows, int row, const char *column)
{
    return ls_db_text(rows, row, PQfnumber(rows, column));
}

/* The items of @newest that the first page had to choose from, without scores. */
static GArray *candidates_of(const LsPageRows *newest, const Walk *walk)
{
    g_autoptr(GString) oldest_id = g_string_new(NULL);
    Rank oldest = { 0 };
    bool has_rest = ls_cursor_read(walk->rest, &oldest.dated_at, oldest_id, NULL);
    oldest.id = oldest_id->str;
    const PGresult *rows = newest->rows;
    GArray *ranks = g_array_new(false, false, sizeof(Rank));
    for (int row = 0; row < newest->count; row++) {
        Rank rank = { 0, ls_db_time(rows, row, PQfnumber(rows, "dated_at")), text_at(rows, row, "subject_id"),
                      row, -1 };
        if (ls_db_time(rows, row, PQfnumber(rows, "found_at")) <= walk->as_of &&
            (!has_rest || compare_ranks(&rank, &oldest) <= 0))
            g_array_append_val(ranks, rank);
    }
    return ranks;
}

static GPtrArray *column_of(const PGresult *rows, int column)
{
    GPtrArray *values = g_ptr_array_new();
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(values, (char *)ls_db_text(rows, row, column));
    return values;
}

/* Returns what it went by, or NULL if there was nothing to go by. */
static const char *score(GArray *ranks, Walk *walk, const PGresult *items, const PGresult *kept,
                         const PGresult *background)
{
    if (ranks->len == 0 || PQntuples(kept) == 0)
        return NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < ranks->len; i++) {
        int row = g_array_index(ranks, Rank, i).row;
        g_ptr_array_add(
            texts, g_strconcat(text_at(items, row, "title"), "\n", text_at(items, row, "summary"), NULL));
    }
    g_autoptr(GPtrArray) kept_ids = column_of(kept, PQfnumber(kept, "subject_id"));
    g_autoptr(GPtrArray) kept_texts = column_of(kept, PQfnumber(kept, "text"));
    g_autoptr(GPtrArray) others = column_of(background, 0);
    g_autofree LsNearness *words = ls_nearness_by_words(texts, kept_texts, others);
    g_autofree LsNearness *meaning = walk->by_words ? NULL : ls_nearness_by_meaning(texts, kept_ids);
    walk->by_words = !meaning;
    for (guint i = 0; i < ranks->len; i++) {
        Rank *rank = &g_array_index(ranks, Rank, i);
        float mixed = (1 - MEANING_SHARE) * WORDS_SCALE * words[i].score +
                      (meaning ? MEANING_SHARE * meaning[i].score : 0);
        /* What is kept already is nearest to itself, and no news. */
        if (ls_db_bool(items, rank->row, PQfnumber(items, "in_library")))
            continue;
        rank->score = (gint64)(mixed * 1e6F);
        if (meaning && meaning[i].score >= NEAR_IN_MEANING && meaning[i].nearest < kept_ids->len)
            rank->near = (int)meaning[i].nearest;
        else if (words[i].score >= NEAR_IN_WORDS)
            rank->near = (int)words[i].nearest;
    }
    return meaning ? "meaning" : "words";
}

/* @kept may be NULL if @near is -1. */
static json_t *describe(const PGresult *items, int row, const PGresult *kept, int near)
{
    json_t *item = ls_db_row_json(items, row);
    json_object_del(item, "key");
    json_object_set_new(item, "near",
                        near < 0 ? json_null()
                                 : json_pack("{s:s, s:s}", "subject_id", text_at(kept, near, "subject_id"),
                                             "title", text_at(kept, near, "title")));
    return item;
}

static json_t *ranked_by(json_t *page, const char *measure)
{
    json_object_set_new(page, "ranked_by", ls_json_from_text(measure));
    return page;
}

static json_t *list_rest(LsDb *db, LsParams which, const LsPaging *paging, GError **error)
{
    g_auto(LsPageRows) page = { 0 };
    if (!ls_page_fetch(db, LIST_ITEMS, which, paging, &page, error))
        return NULL;
    json_t *items = json_array();
    for (int row = 0; row < page.count; row++)
        json_array_append_new(items, describe(page.rows, row, NULL, -1));
    return ranked_by(ls_page_new(items, page.next), NULL);
}

static json_t *page_of(GArray *ranks, const Walk *walk, guint limit, const PGresult *rows,
                       const PGresult *kept)
{
    g_array_sort(ranks, compare_ranks);
    const Rank *all = (const Rank *)ranks->data;
    guint at = 0;
    while (walk->last.id && at < ranks->len && compare_ranks(&all[at], &walk->last) <= 0)
        at++;
    json_t *items = json_array();
    for (; at < ranks->len && json_array_size(items) < limit; at++)
        json_array_append_new(items, describe(rows, all[at].row, kept, all[at].near));
    g_autofree char *next = at < ranks->len ? write_cursor(walk, &all[at - 1]) : NULL;
    return ls_page_new(items, next ? next : ls_text_or(walk->rest, NULL));
}

static gint64 latest_find(const LsPageRows *newest)
{
    gint64 latest = g_get_real_time();
    for (int row = 0; row < newest->count; row++)
        latest = MAX(latest, ls_db_time(newest->rows, row, PQfnumber(newest->rows, "found_at")));
    return latest;
}

json_t *ls_nearest_items(LsDb *db, LsParams which, const LsPaging *paging, GError **error)
{
    g_auto(Walk) walk = { 0 };
    if (paging->cursor && !read_cursor(paging->cursor, &walk))
        return list_rest(db, which, paging, error);
    /* For later pages, with room for the items that have come since. */
    const LsPaging window = { paging->cursor ? 4 * LS_NEARNESS_MAX_ITEMS : LS_NEARNESS_MAX_ITEMS };
    g_auto(LsPageRows) newest = { 0 };
    if (!ls_page_fetch(db, LIST_ITEMS, which, &window, &newest, error))
        return NULL;
    if (!paging->cursor)
        walk = (Walk){ latest_find(&newest), ls_text_or(newest.next, "") };

    g_autofree char *as_of = ls_db_time_text(walk.as_of);
    g_autoptr(PGresult) kept =
        ls_db_run(db, "query/nearness/list-kept", LS_PARAMS(as_of, G_STRINGIFY(LS_NEARNESS_MAX_KEPT)), error);
    g_autoptr(PGresult) background = kept ? ls_db_run(db, "query/nearness/list-recent-items",
                                                      LS_PARAMS(as_of, G_STRINGIFY(BACKGROUND_ITEMS)), error)
                                          : NULL;
    if (!background)
        return NULL;
    g_autoptr(GArray) ranks = candidates_of(&newest, &walk);
    const char *measure = score(ranks, &walk, newest.rows, kept, background);
    return ranked_by(page_of(ranks, &walk, paging->limit, newest.rows, kept), measure);
}
