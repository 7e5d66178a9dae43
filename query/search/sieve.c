#include "query/search/sieve.h"

#include "common/ledger.h"
#include "query/search/match.h"
#include "subjects/annotation/annotation.h"
#include "subjects/any/events.h"
#include "subjects/link/order.h"

/* A page may be a megabyte. */
#define ENTRIES_AT_ONCE 64
#define ABRIDGED_AT_ONCE 500

enum {
    PLACES,
    LINKS,
    ANNOTATIONS
};

static void add_link(LsFoldedEntry *entry, const GPtrArray *history)
{
    g_autoptr(LsLink) link = ls_link_fold_renamed(history, entry->renames);
    if (!link->url)
        return;
    g_ptr_array_add(entry->searchables, ls_link_searchable(link));
    g_ptr_array_add(entry->links, g_steal_pointer(&link));
}

static void add_annotation(LsFoldedEntry *entry, const GPtrArray *history)
{
    LsAnnotation annotation = ls_annotation_fold(history);
    if (annotation.added)
        g_ptr_array_add(entry->searchables, ls_annotation_searchable(&annotation));
}

LsFoldedEntry *ls_folded_entry_new(GPtrArray *histories, const LsTagRenames *renames)
{
    LsFoldedEntry *entry = g_new(LsFoldedEntry, 1);
    *entry = (LsFoldedEntry){
        .histories = g_ptr_array_ref(histories),
        .links = g_ptr_array_new_with_free_func((GDestroyNotify)ls_link_free),
        .searchables = g_ptr_array_new_with_free_func((GDestroyNotify)ls_searchable_free),
        .renames = renames,
    };
    for (guint i = 0; i < histories->len; i++) {
        const GPtrArray *history = histories->pdata[i];
        if (g_str_equal(((const LsEvent *)history->pdata[0])->subject, "link"))
            add_link(entry, history);
        else
            add_annotation(entry, history);
    }
    ls_links_sort_members(entry->links);
    return entry;
}

void ls_folded_entry_free(LsFoldedEntry *entry)
{
    if (!entry)
        return;
    g_ptr_array_unref(entry->searchables);
    g_ptr_array_unref(entry->links);
    g_ptr_array_unref(entry->histories);
    g_free(entry);
}

static GPtrArray *histories_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static bool comes_before(const LsEvent *event, const LsEvent *other)
{
    return event->received_at == other->received_at ? strcmp(event->id, other->id) < 0
                                                    : event->received_at < other->received_at;
}

static bool undoes(const LsEvent *event)
{
    return event->type == &ls_change_undone || event->type == &ls_link_import_undone;
}

LsFoldedEntry *ls_folded_entry_before(const LsFoldedEntry *entry, const LsEvent *event)
{
    g_autoptr(GPtrArray) histories = histories_new();
    for (guint i = 0; i < entry->histories->len; i++) {
        const GPtrArray *whole = entry->histories->pdata[i];
        g_autoptr(GPtrArray) start = ls_events_new();
        for (guint j = 0; j < whole->len; j++)
            if (comes_before(whole->pdata[j], event) || undoes(whole->pdata[j]))
                g_ptr_array_add(start, ls_event_ref(whole->pdata[j]));
        if (start->len > 0)
            g_ptr_array_add(histories, g_steal_pointer(&start));
    }
    return ls_folded_entry_new(histories, entry->renames);
}

bool ls_folded_entry_matches(const LsFoldedEntry *entry, const LsTerm *term)
{
    return entry->links->len > 0 && ls_match_entry(term, entry->links, entry->searchables);
}

bool ls_sieve_needs_texts(const LsTerm *term)
{
    for (guint i = 0; i < term->children->len; i++)
        if (ls_sieve_needs_texts(term->children->pdata[i]))
            return true;
    return term->kind == LS_TERM_WORDS && !term->titles_only;
}

typedef struct {
    LsDb *db;
    const GPtrArray *subject_ids;
    bool with_texts;
    const LsTagRenames *renames;
    LsEntryVisitor visit;
    void *data;
    const PGresult *parts;
} Tour;

/* Adds the ids of the links and annotations of one entry to @ids. */
static void list_parts(const Tour *tour, int row, GPtrArray *ids)
{
    for (int column = LINKS; column <= ANNOTATIONS; column++) {
        g_autofree char **listed = ls_db_strings(tour->parts, row, column);
        for (char **id = listed; *id; id++)
            g_ptr_array_add(ids, *id);
    }
}

static GHashTable *load_histories(const Tour *tour, int first, int end, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (int row = first; row < end; row++)
        list_parts(tour, row, ids);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, "link");
    if (ids->len > (guint)(end - first))
        g_ptr_array_add(subjects, "annotation");
    return tour->with_texts ? ls_ledger_histories(tour->db, ids, subjects, LS_TIME_NONE, error)
                            : ls_ledger_abridged_histories(tour->db, ids, subjects, error);
}

static bool visit_entry(const Tour *tour, int row, GHashTable *loaded, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    list_parts(tour, row, ids);
    g_autoptr(GPtrArray) histories = histories_new();
    for (guint i = 0; i < ids->len; i++) {
        GPtrArray *history = g_hash_table_lookup(loaded, ids->pdata[i]);
        if (!history)
            continue;
        ls_events_sort(history);
        g_ptr_array_add(histories, g_ptr_array_ref(history));
    }
    g_auto(GStrv) places = ls_db_strings(tour->parts, row, PLACES);
    g_autoptr(GPtrArray) asked = g_ptr_array_new();
    for (char **place = places; *place; place++)
        g_ptr_array_add(asked, tour->subject_ids->pdata[g_ascii_strtoull(*place, NULL, 10) - 1]);
    g_autoptr(LsFoldedEntry) entry = ls_folded_entry_new(histories, tour->renames);
    return entry->links->len == 0 || tour->visit(entry, asked, tour->data, error);
}

bool ls_sieve_visit(LsDb *db, const GPtrArray *subject_ids, bool with_texts, const LsTagRenames *renames,
                    LsEntryVisitor visit, void *data, GError **error)
{
    g_autofree char *ids = ls_db_list(subject_ids);
    g_autoptr(PGresult) parts = ls_db_run(db, "query/sql/entry-parts", LS_PARAMS(ids), error);
    const Tour tour = { db, subject_ids, with_texts, renames, visit, data, parts };
    for (int row = 0; row < PQntuples(parts);) {
        int end = MIN(row + (with_texts ? ENTRIES_AT_ONCE : ABRIDGED_AT_ONCE), PQntuples(parts));
        g_autoptr(GHashTable) loaded = load_histories(&tour, row, end, error);
        for (; row < end; row++)
            if (!loaded || !visit_entry(&tour, row, loaded, error))
                return false;
    }
    return parts != NULL;
}

typedef struct {
    const LsTerm *term;
    GHashTable *found;
} Sifting;

static bool sift(const LsFoldedEntry *entry, const GPtrArray *asked, void *data, GError **error)
{
    const Sifting *sifting = data;
    if (ls_folded_entry_matches(entry, sifting->term))
        for (guint i = 0; i < asked->len; i++)
            g_hash_table_add(sifting->found, asked->pdata[i]);
    return true;
}

GHashTable *ls_sieve(LsDb *db, const LsTerm *term, const GPtrArray *subject_ids, GError **error)
{
    g_autoptr(LsTagRenames) renames = ls_tag_renames_load(db, LS_TIME_NONE, error);
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    return renames && ls_sieve_visit(db, subject_ids, ls_sieve_needs_texts(term), renames, sift,
                                     &(Sifting){ term, found }, error)
               ? g_steal_pointer(&found)
               : NULL;
}
