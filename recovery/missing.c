/* Which of a backup's events are new here. */
#include "common/ledger.h"
#include "recovery/internal.h"

bool ls_recovery_keep_missing(LsDb *db, GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        g_ptr_array_add(ids, (char *)((LsEvent *)events->pdata[i])->id);
    g_autofree LsArrival *arrivals = ls_ledger_arrivals(db, ids, error);
    if (!arrivals)
        return false;

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *missing = ls_events_new();
    for (guint i = 0; i < events->len; i++)
        if (arrivals[i] == LS_ARRIVAL_UNKNOWN && g_hash_table_add(seen, ids->pdata[i]))
            g_ptr_array_add(missing, ls_event_ref(events->pdata[i]));
    g_ptr_array_set_size(events, 0);
    g_ptr_array_extend_and_steal(events, missing);
    return true;
}

GPtrArray *ls_recovery_read_missing(LsDb *db, const LsBackupRecord *records, guint count, GError **error)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    for (guint i = 0; i < count; i++) {
        LsEvent *event = ls_backup_event(&records[i], error);
        if (!event)
            return NULL;
        g_ptr_array_add(events, event);
    }
    return ls_recovery_keep_missing(db, events, error) ? g_steal_pointer(&events) : NULL;
}
