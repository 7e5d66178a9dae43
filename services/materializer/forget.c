#include "services/materializer/forget.h"

#include "common/ledger.h"
#include "services/materializer/changes.h"
#include "services/materializer/numbers.h"

enum {
    SUBJECT,
    SUBJECT_ID,
    EVENT_IDS
};

typedef struct {
    GPtrArray *subjects;
    GPtrArray *subject_ids;
} Touched;

static Touched select_touched(const PGresult *doomed, bool folded)
{
    Touched touched = { g_ptr_array_new(), g_ptr_array_new() };
    for (int row = 0; row < PQntuples(doomed); row++) {
        if (ls_subject_is_folded(ls_db_text(doomed, row, SUBJECT)) == folded) {
            g_ptr_array_add(touched.subjects, (char *)ls_db_text(doomed, row, SUBJECT));
            g_ptr_array_add(touched.subject_ids, (char *)ls_db_text(doomed, row, SUBJECT_ID));
        }
    }
    return touched;
}

static void clear_touched(Touched *touched)
{
    g_ptr_array_unref(touched->subjects);
    g_ptr_array_unref(touched->subject_ids);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Touched, clear_touched)

static bool erase_events(LsDb *db, const PGresult *doomed, gint64 position, bool tombstones, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    for (int row = 0; row < PQntuples(doomed); row++) {
        g_autofree char **of_subject = ls_db_strings(doomed, row, EVENT_IDS);
        for (char **id = of_subject; *id; id++)
            g_ptr_array_add(ids, *id);
    }
    g_auto(Touched) others = select_touched(doomed, false);
    g_autofree char *id_array = ls_db_list(ids);
    g_autofree char *subjects = ls_db_list(others.subjects);
    g_autofree char *subject_ids = ls_db_list(others.subject_ids);
    return ls_db_do(db, "services/materializer/sql/erase-events",
                    LS_PARAMS(id_array, ls_db_number(position).text, ls_db_flag(tombstones)), error) &&
           ls_db_do(db, "services/materializer/sql/after-erasing", LS_PARAMS(subjects, subject_ids), error);
}

bool ls_forget_sweep(LsDb *db, gint64 position, bool tombstones, GError **error)
{
    g_autoptr(PGresult) doomed =
        ls_db_run(db, "services/materializer/sql/find-doomed", LS_PARAMS(ls_db_number(position).text), error);
    if (!doomed || (PQntuples(doomed) == 0 && !tombstones))
        return doomed != NULL;

    g_auto(Touched) folded = select_touched(doomed, true);
    g_autoptr(GHashTable) before =
        ls_ledger_histories(db, folded.subject_ids, folded.subjects, LS_TIME_NONE, error);
    if (!before || !erase_events(db, doomed, position, tombstones, error))
        return false;
    g_autoptr(GHashTable) after =
        ls_ledger_histories(db, folded.subject_ids, folded.subjects, LS_TIME_NONE, error);
    if (!after)
        return false;

    g_autoptr(LsChanges) changes = ls_changes_new(folded.subjects);
    g_autoptr(GPtrArray) nothing = ls_events_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, before);
    for (void *subject_id, *history; g_hash_table_iter_next(&each, &subject_id, &history);) {
        const GPtrArray *left = g_hash_table_lookup(after, subject_id);
        ls_changes_refold(changes, subject_id, history, left ? left : nothing);
    }
    return ls_changes_store(changes, db, error) && ls_numbers_release(db, error);
}
