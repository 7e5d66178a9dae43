/* An event only says which subject to look at again. That is folded as it stands now, so the events that made
 * it so need no look of their own when their turn comes. */
#include "services/searcher/follow.h"

#include "common/ledger.h"
#include "subjects/any/events.h"
#include "subjects/latest.h"
#include "subjects/tags/events.h"
#include "subjects/tags/renames.h"

/* A page may be a megabyte. */
#define SUBJECTS_AT_ONCE 64
#define EVENTS_AT_ONCE 5000

enum {
    RAW,
    LANE,
    RECEIVED_AT,
    POSITION,
    ID,
    EVENT_TYPE,
    SUBJECT,
    SUBJECT_ID
};

typedef struct {
    LsDb *db;
    LsIndex *index;
    gint64 end;
    LsTagRenames *renames;
    GHashTable *touched; /* an LsKind to the set of the ids of its subjects, which point into the items */
    bool has_tombstone;
} Step;

bool ls_follow_look(LsDb *db, const LsIndex *index, LsLedgerLook *look, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(
        db, "services/searcher/sql/look",
        LS_PARAMS(ls_db_number(index ? index->position : 0).text, index ? index->last_event : NULL), error);
    if (row)
        *look = (LsLedgerLook){ ls_db_int(row, 0, 0), ls_db_bool(row, 0, 1), ls_db_bool(row, 0, 2),
                                ls_db_bool(row, 0, 3), ls_db_time(row, 0, 4) };
    return row != NULL;
}

static void touch(Step *step, const LsKind *kind, const char *subject_id, gint64 position)
{
    LsIndex *index = step->index;
    ls_index_wake(index);
    const LsItem *item =
        ls_item(index->items, ls_items_claim(index->items, index->store, kind->found_as, subject_id));
    if (item->seen >= position)
        return;
    if (!g_hash_table_contains(step->touched, kind))
        g_hash_table_insert(step->touched, (LsKind *)kind, g_hash_table_new(g_str_hash, g_str_equal));
    g_hash_table_add(g_hash_table_lookup(step->touched, kind), (char *)item->id);
}

/* It stops being found at once. Its words leave the file when the whole index is made anew. */
static void touch_forgotten(Step *step, const char *subject_id, gint64 position)
{
    if (position <= step->index->born_at)
        return;
    step->has_tombstone = step->index->has_forgotten = true;
    ls_index_wake(step->index);
    for (const LsKind *const *kind = ls_kinds; *kind; kind++)
        if ((*kind)->searchable && ls_items_find(step->index->items, (*kind)->found_as, subject_id) != 0)
            touch(step, *kind, subject_id, position);
}

/* A rename that arrives late changes the identities of the tags that were given after it. */
static void touch_retagged(Step *step, gint64 renamed_at, gint64 position)
{
    if (position <= step->index->born_at)
        return;
    ls_index_wake(step->index);
    const LsItems *items = step->index->items;
    for (guint32 i = 1; i < items->all->len; i++)
        if (ls_item(items, i)->kind == items->link_kind && ls_item(items, i)->modified_at >= renamed_at)
            touch(step, ls_kind_find("link"), ls_item(items, i)->id, position);
}

static void put_event(Step *step, const PGresult *rows, int row)
{
    g_autoptr(LsEvent) event = ls_ledger_event(rows, row, NULL);
    g_autoptr(LsSearchable) searchable = event ? ls_searchable_event(event) : NULL;
    if (!searchable)
        return;
    LsIndex *index = step->index;
    ls_index_wake(index);
    ls_index_put(index, ls_items_claim(index->items, index->store, LS_FOUND_AS_EVENT, event->id), searchable,
                 step->end);
}

static void take_in(Step *step, const PGresult *rows, int row, GPtrArray *fresh)
{
    const char *subject_id = ls_db_text(rows, row, SUBJECT_ID);
    const LsKind *kind = ls_kind_find(ls_db_text(rows, row, SUBJECT));
    gint64 position = ls_db_int(rows, row, POSITION);
    if (g_str_equal(ls_db_text(rows, row, EVENT_TYPE), ls_subject_forgotten.name)) {
        touch_forgotten(step, subject_id, position);
    } else if (!PQgetisnull(rows, row, RAW)) {
        put_event(step, rows, row);
    } else if (g_str_equal(subject_id, LS_TAGS_SUBJECT_ID)) {
        touch_retagged(step, ls_db_time(rows, row, RECEIVED_AT), position);
    } else if (kind && kind->searchable) {
        touch(step, kind, subject_id, position);
        if (fresh && position > step->index->born_at &&
            ls_lane_from_name(ls_db_text(rows, row, LANE)) == LS_LANE_LIVE)
            g_ptr_array_add(fresh, g_strdup(subject_id));
    }
}

/* False if @history is abridged, and the page is new. */
static bool put_subject(Step *step, const LsKind *kind, const char *subject_id, GPtrArray *history)
{
    guint32 number = ls_items_find(step->index->items, kind->found_as, subject_id);
    if (!history) {
        ls_index_put(step->index, number, NULL, step->end);
        return true;
    }
    void *state = ls_kind_state(kind, history, step->renames);
    LsSearchable *searchable = kind->searchable(state);
    bool is_enough = !ls_index_lacks_page(step->index, number, searchable) || !searchable->page->abridged;
    if (is_enough)
        ls_index_put(step->index, number, searchable, step->end);
    ls_searchable_free(searchable);
    ls_kind_free_state(kind, state);
    return is_enough;
}

/* Those that need their whole history after all are added to @lacking, which is NULL to read it whole. */
static bool put_subjects(Step *step, const LsKind *kind, const GPtrArray *ids, GPtrArray *lacking,
                         GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    g_ptr_array_add(subjects, (char *)kind->subject);
    for (guint next = 0; next < ids->len; g_ptr_array_set_size(some, 0)) {
        while (next < ids->len && some->len < SUBJECTS_AT_ONCE)
            g_ptr_array_add(some, ids->pdata[next++]);
        g_autoptr(GHashTable) histories =
            !kind->fold ? ls_latest_events(step->db, kind, some, error)
            : lacking   ? ls_ledger_abridged_histories(step->db, some, subjects, error)
                        : ls_ledger_histories(step->db, some, subjects, LS_TIME_NONE, error);
        if (!histories)
            return false;
        for (guint i = 0; i < some->len; i++)
            if (!put_subject(step, kind, some->pdata[i], g_hash_table_lookup(histories, some->pdata[i])))
                g_ptr_array_add(lacking, some->pdata[i]);
    }
    return true;
}

static bool put_touched(Step *step, const LsKind *kind, GHashTable *ids, GError **error)
{
    const LsItems *items = step->index->items;
    g_autoptr(GPtrArray) with_page = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, ids);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);)
        g_ptr_array_add(
            ls_item(items, ls_items_find(items, kind->found_as, id))->page.row != 0 ? with_page : others, id);
    if (!step->renames && !(step->renames = ls_tag_renames_load(step->db, LS_TIME_NONE, error)))
        return false;
    return put_subjects(step, kind, with_page, others, error) &&
           put_subjects(step, kind, others, NULL, error);
}

/* The index does not know the subjects of the events that it holds, nor what led to them. */
static bool drop_forgotten_events(Step *step, GError **error)
{
    const LsItems *items = step->index->items;
    GQuark kind = g_quark_from_static_string(LS_FOUND_AS_EVENT);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint32 next = 1; next < items->all->len; g_ptr_array_set_size(ids, 0)) {
        for (; next < items->all->len && ids->len < EVENTS_AT_ONCE; next++)
            if (ls_item(items, next)->exists && ls_item(items, next)->kind == kind)
                g_ptr_array_add(ids, (char *)ls_item(items, next)->id);
        g_autofree LsArrival *arrivals = ls_ledger_arrivals(step->db, ids, error);
        if (!arrivals)
            return false;
        for (guint i = 0; i < ids->len; i++)
            if (arrivals[i] != LS_ARRIVAL_STORED)
                ls_index_put(step->index, ls_items_find(items, LS_FOUND_AS_EVENT, ids->pdata[i]), NULL,
                             step->end);
    }
    return true;
}

static char *list_declared_types(void)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) types = ls_declared_types();
    for (guint i = 0; i < types->len; i++)
        g_ptr_array_add(names, (char *)((const LsEventType *)types->pdata[i])->name);
    return ls_db_list(names);
}

bool ls_follow_step(LsDb *db, LsIndex *index, gint64 end, guint most, GPtrArray *fresh, GError **error)
{
    g_autofree char *declared = list_declared_types();
    g_autoptr(PGresult) rows = ls_db_run(db, "services/searcher/sql/next-events",
                                         LS_PARAMS(ls_db_number(index->position).text, ls_db_number(end).text,
                                                   ls_db_number(most).text, declared),
                                         error);
    if (!rows || PQntuples(rows) == 0)
        return rows != NULL;

    g_autoptr(GHashTable) touched =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    Step step = { db, index, end, .touched = touched };
    ls_index_begin(index);
    for (int row = 0; row < PQntuples(rows); row++)
        take_in(&step, rows, row, fresh);
    bool done = !step.has_tombstone || drop_forgotten_events(&step, error);
    for (const LsKind *const *kind = ls_kinds; done && *kind; kind++)
        if (g_hash_table_contains(touched, *kind))
            done = put_touched(&step, *kind, g_hash_table_lookup(touched, *kind), error);
    if (done) {
        index->position = ls_db_int(rows, PQntuples(rows) - 1, POSITION);
        g_free(index->last_event);
        index->last_event = g_strdup(ls_db_text(rows, PQntuples(rows) - 1, ID));
    }
    ls_index_commit(index);
    ls_tag_renames_free(step.renames);
    return done;
}
