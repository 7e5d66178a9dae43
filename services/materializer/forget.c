#include "services/materializer/forget.h"

#include "common/consumer.h"
#include "common/ledger.h"
#include "services/materializer/changes.h"
#include "services/materializer/forget/files.h"
#include "services/materializer/schema.h"
#include "subjects/tags/events.h"

/* Saves wait for one step. A folded subject goes at once: what part of its history says, nobody ever said. */
#define STEP_EVENTS 1000
/* The subjects of a span share their first step. */
#define LEAST_SHARE 50

enum {
    SUBJECT,
    SUBJECT_ID,
    EVENT_IDS,
    ROOTS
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

static char *join_arrays(const PGresult *doomed, int column)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    for (int row = 0; row < PQntuples(doomed); row++) {
        g_autofree char **of_subject = ls_db_strings(doomed, row, column);
        for (char **each = of_subject; *each; each++)
            g_ptr_array_add(all, *each);
    }
    return ls_db_list(all);
}

static bool erase_series(LsDb *db, const char *event_ids, const Touched *others, GError **error)
{
    for (const LsKind *const *kind = ls_kinds; *kind; kind++) {
        if (!(*kind)->series ||
            !g_ptr_array_find_with_equal_func(others->subjects, (*kind)->subject, g_str_equal, NULL))
            continue;
        g_autofree char *sql = ls_db_fill_in("services/materializer/sql/erase-series", (*kind)->series);
        if (!ls_db_do_text(db, sql, LS_PARAMS(event_ids), error))
            return false;
    }
    return true;
}

static bool erase_events(LsDb *db, const PGresult *doomed, const Touched *others, bool renames,
                         GError **error)
{
    g_autofree char *ids = join_arrays(doomed, EVENT_IDS);
    g_autofree char *roots = join_arrays(doomed, ROOTS);
    g_autofree char *subjects = ls_db_list(others->subjects);
    g_autofree char *subject_ids = ls_db_list(others->subject_ids);
    if (!erase_series(db, ids, others, error))
        return false;
    g_autoptr(PGresult) erased =
        ls_db_run(db, "services/materializer/sql/erase-events", LS_PARAMS(ids, roots), error);
    return erased && ls_db_do(db, "services/materializer/sql/after-erasing",
                              LS_PARAMS(subjects, subject_ids, ls_db_number(ls_db_int(erased, 0, 0)).text,
                                        ls_db_number(ls_db_int(erased, 0, 1)).text, ls_db_flag(renames)),
                              error);
}

static bool erase_and_refold(LsDb *db, const PGresult *doomed, GError **error)
{
    g_auto(Touched) folded = select_touched(doomed, true);
    g_auto(Touched) others = select_touched(doomed, false);
    g_autoptr(LsChanges) changes = ls_changes_new(folded.subjects);
    if (!ls_changes_load_renames(changes, db, error))
        return false;
    g_autoptr(GHashTable) before =
        ls_ledger_abridged_histories(db, folded.subject_ids, folded.subjects, error);
    if (!before ||
        !erase_events(db, doomed, &others, g_hash_table_contains(before, LS_TAGS_SUBJECT_ID), error))
        return false;
    g_autoptr(GHashTable) after =
        ls_ledger_abridged_histories(db, folded.subject_ids, folded.subjects, error);
    if (!after)
        return false;

    g_autoptr(GPtrArray) nothing = ls_events_new();
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, before);
    for (void *subject_id, *history; g_hash_table_iter_next(&each, &subject_id, &history);) {
        const GPtrArray *left = g_hash_table_lookup(after, subject_id);
        ls_changes_refold(changes, subject_id, history, left ? left : nothing);
        g_ptr_array_extend(events, history, NULL, NULL);
    }
    bool done = ls_changes_store(changes, db, error) && ls_doom_files(db, events, error);
    for (const LsKind *const *kind = ls_kinds; done && *kind; kind++)
        done = !(*kind)->after_erasing || (*kind)->after_erasing(db, events, others.subject_ids, error);
    return done;
}

/* @forgotten, which may be NULL, has the subjects to take a step with. */
static bool sweep(LsDb *db, gint64 position, const PGresult *forgotten, GError **error)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_autoptr(GPtrArray) subject_ids = g_ptr_array_new();
    g_autoptr(GPtrArray) limits = g_ptr_array_new();
    LsNumberText share = ls_db_number(MAX(STEP_EVENTS / MAX(PQntuples(forgotten), 1), LEAST_SHARE));
    for (int row = 0; row < PQntuples(forgotten); row++) {
        const char *subject = ls_db_text(forgotten, row, SUBJECT);
        g_ptr_array_add(subjects, (char *)subject);
        g_ptr_array_add(subject_ids, (char *)ls_db_text(forgotten, row, SUBJECT_ID));
        g_ptr_array_add(limits, ls_subject_is_folded(subject) ? "2147483647" : share.text);
    }
    g_autofree char *subject_array = ls_db_list(subjects);
    g_autofree char *id_array = ls_db_list(subject_ids);
    g_autofree char *limit_array = ls_db_list(limits);
    g_autoptr(PGresult) doomed =
        ls_db_run(db, "services/materializer/sql/find-doomed",
                  LS_PARAMS(ls_db_number(position).text, subject_array, id_array, limit_array), error);
    return doomed && (PQntuples(doomed) == 0 || erase_and_refold(db, doomed, error));
}

bool ls_forget_sweep(LsDb *db, gint64 position, bool tombstones, GError **error)
{
    if (!tombstones)
        return sweep(db, position, NULL, error);
    g_autoptr(PGresult) forgotten = ls_db_run(db, "services/materializer/forget/sql/record-tombstones",
                                              LS_PARAMS(ls_db_number(position).text), error);
    return forgotten && sweep(db, position, forgotten, error);
}

static bool sweep_next(LsDb *db, GError **error)
{
    g_autoptr(PGresult) next =
        ls_db_run(db, "services/materializer/forget/sql/next-subject", LS_NO_PARAMS, error);
    return next && sweep(db, G_MAXINT64, next, error);
}

bool ls_forget_step(LsDb *db, GError **error)
{
    return ls_db_end(db, ls_schema_begin_writing(db, error) && sweep_next(db, error), error);
}

bool ls_forget_note_repeats(LsDb *db, const GPtrArray *messages, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < messages->len; i++) {
        const LsMessage *message = messages->pdata[i];
        g_ptr_array_add(ids, (char *)message->event->id);
        g_ptr_array_add(sequences, g_strdup(ls_db_number((gint64)message->sequence).text));
    }
    g_autofree char *id_array = ls_db_list(ids);
    g_autofree char *sequence_array = ls_db_list(sequences);
    return messages->len == 0 || ls_db_do(db, "services/materializer/forget/sql/note-repeats",
                                          LS_PARAMS(id_array, sequence_array), error);
}
