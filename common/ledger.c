#include "common/ledger.h"

LsEvent *ls_ledger_event(const PGresult *result, int row, GError **error)
{
    return ls_event_parse(PQgetvalue(result, row, 0), (size_t)PQgetlength(result, row, 0),
                          ls_lane_from_name(ls_db_text(result, row, 1)), ls_db_time(result, row, 2), error);
}

GPtrArray *ls_ledger_events(const PGresult *result)
{
    GPtrArray *events = ls_events_new();
    for (int row = 0; row < PQntuples(result); row++) {
        LsEvent *event = ls_ledger_event(result, row, NULL);
        if (event)
            g_ptr_array_add(events, event);
    }
    return events;
}

LsArrival *ls_ledger_arrivals(LsDb *db, const GPtrArray *ids, GError **error)
{
    g_autofree char *array = ls_db_list(ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "common/sql/find-arrivals", LS_PARAMS(array), error);
    if (!rows)
        return NULL;
    LsArrival *arrivals = g_new(LsArrival, ids->len + 1);
    for (guint i = 0; i < ids->len; i++)
        arrivals[i] = (LsArrival)ls_db_int(rows, (int)i, 0);
    return arrivals;
}

GHashTable *ls_histories_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

void ls_histories_add(GHashTable *histories, const LsEvent *event)
{
    GPtrArray *history = g_hash_table_lookup(histories, event->subject_id);
    if (!history) {
        history = ls_events_new();
        g_hash_table_insert(histories, g_strdup(event->subject_id), history);
    }
    g_ptr_array_add(history, ls_event_ref(event));
}

GPtrArray *ls_histories_ids(GHashTable *table)
{
    GPtrArray *ids = g_ptr_array_sized_new(g_hash_table_size(table));
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);)
        g_ptr_array_add(ids, id);
    return ids;
}

static GHashTable *read_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                  gint64 as_of, bool abridged, GError **error)
{
    g_autoptr(GHashTable) histories = ls_histories_new();
    if (subject_ids->len == 0)
        return g_steal_pointer(&histories);

    g_autofree char *ids = ls_db_list(subject_ids);
    g_autofree char *kinds = ls_db_list(subjects);
    g_autofree char *until = ls_db_time_text(as_of);
    g_autoptr(PGresult) rows =
        ls_db_run(db, "common/sql/histories", LS_PARAMS(ids, kinds, until, ls_db_flag(abridged)), error);
    if (!rows)
        return NULL;
    for (int row = 0; row < PQntuples(rows); row++) {
        g_autoptr(LsEvent) event = ls_ledger_event(rows, row, NULL);
        if (!event)
            continue;
        event->abridged = ls_db_bool(rows, row, 3);
        ls_histories_add(histories, event);
    }
    return g_steal_pointer(&histories);
}

GHashTable *ls_ledger_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                gint64 as_of, GError **error)
{
    return read_histories(db, subject_ids, subjects, as_of, false, error);
}

GHashTable *ls_ledger_abridged_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                         GError **error)
{
    return read_histories(db, subject_ids, subjects, LS_TIME_NONE, true, error);
}

GHashTable *ls_ledger_histories_of(LsDb *db, const GPtrArray *subject_ids, const char *subject, gint64 as_of,
                                   GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, (char *)subject);
    return ls_ledger_histories(db, subject_ids, subjects, as_of, error);
}

GHashTable *ls_ledger_latest(LsDb *db, const GPtrArray *subject_ids, const char *subject,
                             const LsEventType *const *types, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const LsEventType *const *type = types; *type; type++)
        g_ptr_array_add(names, (char *)(*type)->name);
    g_autofree char *id_array = ls_db_list(subject_ids);
    g_autofree char *name_array = ls_db_list(names);
    return ls_ledger_select(db, "common/sql/latest-events", LS_PARAMS(subject, id_array, name_array), error);
}

GHashTable *ls_ledger_select(LsDb *db, const char *statement, LsParams params, GError **error)
{
    g_autoptr(PGresult) rows = ls_db_run(db, statement, params, error);
    if (!rows)
        return NULL;
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    GHashTable *histories = ls_histories_new();
    for (guint i = 0; i < events->len; i++)
        ls_histories_add(histories, events->pdata[i]);
    return histories;
}
