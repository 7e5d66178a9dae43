#include "query/past.h"

#include "common/error.h"
#include "common/ledger.h"
#include "query/card.h"
#include "query/search/find.h"
#include "query/search/match.h"
#include "query/tags.h"
#include "subjects/annotation/annotation.h"
#include "subjects/link/order.h"
#include "subjects/tags/renames.h"

#define BATCH 100
#define PAGE_TIME (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    LsDb *db;
    gint64 as_of;
    LsTagRenames *renames;
    GTree *aliases;
    /* Of the links that were last loaded, and of all that belongs to their entries. */
    GHashTable *links;       /* subject id to LsLink */
    GHashTable *annotations; /* subject id to its events */
} Past;

static void past_clear(Past *past)
{
    g_clear_pointer(&past->aliases, g_tree_unref);
    g_clear_pointer(&past->links, g_hash_table_unref);
    g_clear_pointer(&past->annotations, g_hash_table_unref);
    ls_tag_renames_free(past->renames);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Past, past_clear)

/* Each history is in fold order. */
static GHashTable *load_histories(const Past *past, const char *subject, char **subject_ids, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (char **id = subject_ids; *id; id++)
        g_ptr_array_add(ids, *id);
    GHashTable *histories = ls_ledger_histories_of(past->db, ids, subject, past->as_of, error);
    for (char **id = subject_ids; histories && *id; id++)
        if (g_hash_table_contains(histories, *id))
            ls_events_sort(g_hash_table_lookup(histories, *id));
    return histories;
}

static bool past_init(Past *past, LsDb *db, gint64 as_of, GError **error)
{
    *past = (Past){ db, as_of };
    past->links = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ls_link_free);
    past->renames = ls_tag_renames_load(db, as_of, error);
    past->aliases = past->renames ? ls_tag_renames_aliases(past->renames) : NULL;
    return past->renames != NULL;
}

static bool fold_links(Past *past, char **subject_ids, GError **error)
{
    g_autoptr(GHashTable) histories = load_histories(past, "link", subject_ids, error);
    for (char **id = subject_ids; histories && *id; id++) {
        const GPtrArray *history = g_hash_table_lookup(histories, *id);
        LsLink *link = history ? ls_link_fold_renamed(history, past->renames) : NULL;
        if (link && link->url)
            g_hash_table_replace(past->links, (char *)link->subject_id, link);
        else
            ls_link_free(link);
    }
    return histories != NULL;
}

/* Loads the entries of @subject_ids, in place of those before. */
static bool load_entries(Past *past, char **subject_ids, GError **error)
{
    g_hash_table_remove_all(past->links);
    g_clear_pointer(&past->annotations, g_hash_table_unref);
    if (!fold_links(past, subject_ids, error))
        return false;
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    for (char **id = subject_ids; *id; id++) {
        const LsLink *link = g_hash_table_lookup(past->links, *id);
        g_ptr_array_add(pages, link ? (char *)ls_link_page(link) : *id);
    }

    g_autofree char *page_array = ls_db_list(pages);
    g_autofree char *id_array = ls_db_array((const char *const *)subject_ids, g_strv_length(subject_ids));
    g_autoptr(PGresult) kin =
        ls_db_run(past->db, "query/sql/past-kin", LS_PARAMS(page_array, id_array), error);
    if (!kin)
        return false;
    g_auto(GStrv) other_links = ls_db_strings(kin, 0, 0);
    g_auto(GStrv) annotations = ls_db_strings(kin, 0, 1);
    past->annotations = load_histories(past, "annotation", annotations, error);
    return past->annotations && fold_links(past, other_links, error);
}

/* The first saved first. */
static GPtrArray *members_of(const Past *past, const LsLink *link)
{
    GPtrArray *members = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, past->links);
    for (LsLink *other; g_hash_table_iter_next(&each, NULL, (void **)&other);)
        if (ls_links_share_entry(link, other))
            g_ptr_array_add(members, other);
    ls_links_sort_members(members);
    return members;
}

/* Adds the annotations of @link to @card and to @searchables; either may be NULL. */
static void annotate(const Past *past, const LsLink *link, json_t *card, GPtrArray *searchables)
{
    GHashTableIter each;
    const char *subject_id;
    g_hash_table_iter_init(&each, past->annotations);
    for (GPtrArray *events; g_hash_table_iter_next(&each, (void **)&subject_id, (void **)&events);) {
        LsAnnotation annotation = ls_annotation_fold(events);
        if (!annotation.added || !g_str_equal(annotation.added->link_subject_id, link->subject_id))
            continue;
        if (card)
            ls_card_annotate(card, subject_id, &annotation);
        if (searchables)
            g_ptr_array_add(searchables, ls_annotation_searchable(&annotation));
    }
}

static json_t *make_entry(const Past *past, const GPtrArray *members, LsDetail detail)
{
    g_autoptr(json_t) cards = json_array();
    for (guint i = 0; i < members->len; i++) {
        json_t *card = ls_card_new(members->pdata[i], past->aliases);
        annotate(past, members->pdata[i], card, NULL);
        json_array_append_new(cards, card);
    }
    return ls_entry_merge(cards, detail);
}

json_t *ls_past_entry(LsDb *db, const char *subject_id, gint64 as_of, GError **error)
{
    g_auto(Past) past = { 0 };
    if (!past_init(&past, db, as_of, error) ||
        !load_entries(&past, (char *[]){ (char *)subject_id, NULL }, error))
        return NULL;
    /* An id that was never saved may still be that of the page which others led to. */
    const LsLink *link = g_hash_table_lookup(past.links, subject_id);
    g_autoptr(GPtrArray) members = members_of(&past, link ? link : &(LsLink){ .subject_id = subject_id });
    if (members->len > 0)
        return make_entry(&past, members, LS_DETAIL_FULL);
    ls_fail(error, LS_ERROR_NOT_FOUND, "there was no link %s at %s", subject_id, ls_time_format(as_of).text);
    return NULL;
}

static void add_if_found(const Past *past, const LsTerm *term, const LsLink *link, json_t *entries)
{
    g_autoptr(GPtrArray) members = members_of(past, link);
    if (members->pdata[0] != link)
        return;
    g_autoptr(GPtrArray) searchables = g_ptr_array_new_with_free_func((GDestroyNotify)ls_searchable_free);
    for (guint i = 0; i < members->len; i++) {
        g_ptr_array_add(searchables, ls_link_searchable(members->pdata[i]));
        annotate(past, members->pdata[i], NULL, searchables);
    }
    if (!ls_match_entry(term, members, searchables))
        return;
    g_autoptr(GPtrArray) sought = ls_term_sought(term);
    json_t *entry = make_entry(past, members, sought->len > 0 ? LS_DETAIL_TEXT : LS_DETAIL_CARD);
    if (sought->len > 0)
        ls_match_mark(sought, entry);
    json_array_append_new(entries, entry);
}

/* Looks at the @count links after @cursor, and moves that on. */
static bool add_batch(Past *past, const LsTerm *term, guint count, char **cursor, json_t *entries,
                      GError **error)
{
    g_autofree char *as_of = ls_db_time_text(past->as_of);
    g_auto(LsPageRows) batch = { 0 };
    if (!ls_page_fetch(past->db, "query/sql/past-links", LS_PARAMS(as_of), &(LsPaging){ count, *cursor },
                       &batch, error))
        return false;
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    ls_find_ids(&batch, ids);
    g_ptr_array_add(ids, NULL);
    if (!load_entries(past, (char **)ids->pdata, error))
        return false;
    for (int row = 0; row < batch.count; row++) {
        const LsLink *link = g_hash_table_lookup(past->links, ids->pdata[row]);
        if (link && link->saved_at == ls_db_time(batch.rows, row, 1))
            add_if_found(past, term, link, entries);
    }
    g_free(*cursor);
    *cursor = g_steal_pointer(&batch.next);
    return true;
}

/* A former name that is not in use today finds its tag in the past too. */
static bool seek_tags(Past *past, const LsTerm *term, GError **error)
{
    g_autoptr(GTree) today = ls_tags_aliases(past->db, error);
    for (GTreeNode *node = g_tree_node_first(past->aliases); today && node; node = g_tree_node_next(node)) {
        const LsTagAlias *now = g_tree_lookup(today, g_tree_node_key(node));
        ((LsTagAlias *)g_tree_node_value(node))->sought_as_given = now && now->sought_as_given;
    }
    ls_match_aliases(term, past->aliases);
    return today != NULL;
}

json_t *ls_past_links(LsDb *db, const LsLinkQuery *query, gint64 as_of, const LsPaging *paging,
                      GError **error)
{
    if (query->sort > LS_SORT_SAVED || query->ascending) {
        ls_fail(error, LS_ERROR_INVALID, "sort: with as_of, links come only the last saved first");
        return NULL;
    }
    gint64 deadline = g_get_monotonic_time() + PAGE_TIME;
    g_autoptr(LsTerm) term = ls_find_term(db, query, error);
    g_auto(Past) past = { 0 };
    if (!term || !past_init(&past, db, as_of, error) || !seek_tags(&past, term, error))
        return NULL;

    g_autoptr(json_t) entries = json_array();
    g_autofree char *cursor = g_strdup(paging->cursor);
    do {
        guint room = paging->limit - (guint)json_array_size(entries);
        if (!add_batch(&past, term, MIN(room, BATCH), &cursor, entries, error))
            return NULL;
    } while (cursor && json_array_size(entries) < paging->limit && g_get_monotonic_time() < deadline);
    return ls_page_new(g_steal_pointer(&entries), cursor);
}
