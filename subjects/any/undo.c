#include "subjects/any/undo.h"

#include "subjects/any/events.h"
#include "subjects/task/events.h"

GHashTable *ls_undone_changes(const GPtrArray *events)
{
    GHashTable *changes = NULL;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type != &ls_change_undone)
            continue;
        changes = changes ? changes : g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(changes, LS_PAYLOAD(ChangeUndone, event)->change_id);
    }
    return changes;
}

bool ls_is_undone(GHashTable *changes, const LsEvent *event)
{
    return changes && g_hash_table_contains(changes, event->correlation_id) &&
           !g_str_has_prefix(event->source, LS_AGENT_PREFIX);
}
