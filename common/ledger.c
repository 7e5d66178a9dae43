#include "common/ledger.h"

LsEvent *ls_ledger_event(const PGresult *result, int row, GError **error)
{
    bool live = g_str_equal(ls_db_text(result, row, 1), ls_lane_name(LS_LANE_LIVE));
    return ls_event_parse(PQgetvalue(result, row, 0), (size_t)PQgetlength(result, row, 0),
                          live ? LS_LANE_LIVE : LS_LANE_BULK, ls_db_time(result, row, 2), error);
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
    for (int row = 0; row < PQntuples(rows); row++) {
        /* An event of a type that was undeclared when it came may not fit what a later release declares.
         * It stays in the ledger, and must not stop its subject from being read. */
        g_autoptr(LsEvent) event = ls_ledger_event(rows, row, NULL);
        if (event)
            ls_histories_add(histories, event);
    }
    return g_steal_pointer(&histories);
}

GHashTable *ls_ledger_link_histories(LsDb *db, const GPtrArray *subject_ids, gint64 as_of, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, "link");
    return ls_ledger_histories(db, subject_ids, subjects, as_of, error);
}
