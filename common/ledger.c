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

LsFate *ls_ledger_fates(LsDb *db, const GPtrArray *ids, GError **error)
{
    g_autofree char *array = ls_db_list(ids);
    g_autoptr(PGresult) rows = ls_db_run(db, "common/sql/fates", LS_PARAMS(array), error);
    if (!rows)
        return NULL;
    LsFate *fates = g_new(LsFate, ids->len + 1);
    for (guint i = 0; i < ids->len; i++)
        fates[i] = (LsFate)ls_db_int(rows, (int)i, 0);
    return fates;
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

GHashTable *ls_ledger_histories(LsDb *db, const GPtrArray *subject_ids, const GPtrArray *subjects,
                                gint64 as_of, GError **error)
{
    g_autoptr(GHashTable) histories = ls_histories_new();
    if (subject_ids->len == 0)
        return g_steal_pointer(&histories);

    g_autofree char *ids = ls_db_list(subject_ids);
    g_autofree char *kinds = ls_db_list(subjects);
    g_autofree char *until = ls_db_time_text(as_of);
    g_autoptr(PGresult) rows = ls_db_run(db, "common/sql/histories", LS_PARAMS(ids, kinds, until), error);
    if (!rows)
        return NULL;
    g_autoptr(GPtrArray) events = ls_ledger_events(rows);
    for (guint i = 0; i < events->len; i++)
        ls_histories_add(histories, events->pdata[i]);
    return g_steal_pointer(&histories);
}

GHashTable *ls_ledger_histories_of(LsDb *db, const GPtrArray *subject_ids, const char *subject, gint64 as_of,
                                   GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, (char *)subject);
    return ls_ledger_histories(db, subject_ids, subjects, as_of, error);
}

LsTagRenames *ls_ledger_tag_renames(LsDb *db, gint64 as_of, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, LS_TAGS_SUBJECT_ID);
    g_autoptr(GHashTable) histories =
        ls_ledger_histories_of(db, ids, ls_event_type(LS_TAG_RENAMED)->subject, as_of, error);
    return histories ? ls_tag_renames_fold(g_hash_table_lookup(histories, LS_TAGS_SUBJECT_ID)) : NULL;
}
