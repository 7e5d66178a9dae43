#include "common/ledger.h"
#include "subjects/tags/events.h"
#include "subjects/tags/renames.h"

LsTagRenames *ls_tag_renames_load(LsDb *db, gint64 as_of, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, LS_TAGS_SUBJECT_ID);
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, ids, ls_tag_renamed.subject, as_of, error);
    return histories ? ls_tag_renames_fold(g_hash_table_lookup(histories, LS_TAGS_SUBJECT_ID)) : NULL;
}
