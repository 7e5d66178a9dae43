/* A file goes only if, in this order: new holds have been shut out; it has no old one; the ledger has caught
 * up with the stream, where any hold that was let go has left its event; and still nothing names it. */
#include "services/materializer/forget/files.h"

#include "common/error.h"
#include "common/event-files.h"
#include "common/log.h"
#include "files/holds.h"
#include "services/materializer/checkpoint.h"

#include <stdatomic.h>

#define SQL "services/materializer/forget/sql/"
#define SWEEP_PAUSE G_TIME_SPAN_HOUR
#define SWEEP_RETRY_PAUSE G_TIME_SPAN_MINUTE
#define CATCH_UP_LIMIT (5 * G_TIME_SPAN_SECOND)
#define CATCH_UP_PAUSE (20 * G_TIME_SPAN_MILLISECOND)

static atomic_bool running;
static _Atomic gint64 sweep_due_at;

bool ls_doom_files(LsDb *db, const GPtrArray *events, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        ls_event_files(events->pdata[i], files);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++)
        g_ptr_array_add(names, ((LsFile *)files->pdata[i])->sha256);
    g_autofree char *array = ls_db_list(names);
    return names->len == 0 || ls_db_do(db, SQL "doom-files", LS_PARAMS(array), error);
}

static bool catch_up(LsDb *db, LsStream *stream, GError **error)
{
    LsMark end;
    if (!ls_checkpoint_find_end(stream, &end, error))
        return false;
    for (gint64 deadline = g_get_monotonic_time() + CATCH_UP_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(CATCH_UP_PAUSE)) {
        g_auto(LsLook) look = { 0 };
        if (!ls_checkpoint_look(db, stream, &look, error))
            return false;
        if (look.mark_holds && look.mark_is_ours && look.consumed >= end.sequence)
            return true;
    }
    return ls_fail(error, LS_ERROR_TRANSIENT, "the ledger is behind the stream");
}

static bool remove_unnamed(LsDb *db, LsPlace *place, const char *names, gint64 deadline, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(db, SQL "find-unnamed-files", LS_PARAMS(names), error);
    if (!row)
        return false;
    if (!ls_db_bool(row, 0, 0))
        return ls_fail(error, LS_ERROR_TRANSIENT, "the ledger is being refilled");
    g_auto(GStrv) unnamed = ls_db_strings(row, 0, 1);
    for (char **name = unnamed; *name; name++) {
        if (g_get_monotonic_time() > deadline)
            return ls_fail(error, LS_ERROR_TRANSIENT, "%s is too slow", place->name);
        if (!place->remove(place, ls_file_key(*name).text, error))
            return false;
    }
    return true;
}

/* Adds to @unheld those of @names that nobody holds, and counts in @begun the erasures that have to be ended.
 */
static bool shut_out_holds(LsPlace *place, char **names, guint *begun, GPtrArray *unheld, GError **error)
{
    while (names[*begun]) {
        char *name = names[(*begun)++];
        bool held;
        if (!ls_erasure_begin(place, name, &held, error))
            return false;
        if (!held)
            g_ptr_array_add(unheld, name);
    }
    return true;
}

/* Fails also if only some had to stay. */
static bool erase_batch(LsDb *db, LsStream *stream, char **names, GError **error)
{
    LsPlace *place = ls_files_place(error);
    if (!place)
        return false;
    gint64 deadline = g_get_monotonic_time() + LS_ERASURE_LIMIT;
    guint begun = 0;
    g_autoptr(GPtrArray) unheld = g_ptr_array_new();
    bool erased = shut_out_holds(place, names, &begun, unheld, error);
    g_autofree char *array = ls_db_list(unheld);
    erased = erased && catch_up(db, stream, error) && remove_unnamed(db, place, array, deadline, error);
    for (guint i = 0; i < begun; i++)
        erased = ls_erasure_end(place, names[i], erased ? error : NULL) && erased;
    return erased && ls_db_do(db, SQL "finish-files", LS_PARAMS(array), error) &&
           (unheld->len == begun ||
            ls_fail(error, LS_ERROR_TRANSIENT, "the same bytes were stored again within the last hour"));
}

static bool erase_due(LsDb *db, LsStream *stream, GError **error)
{
    for (;;) {
        g_autoptr(PGresult) row = ls_db_run(db, SQL "next-files", LS_NO_PARAMS, error);
        if (!row)
            return false;
        g_auto(GStrv) names = ls_db_strings(row, 0, 0);
        if (!names[0])
            return true;
        g_autoptr(GError) obstacle = NULL;
        g_autofree char *array = ls_db_array((const char *const *)names, g_strv_length(names));
        if (!erase_batch(db, stream, names, &obstacle))
            return ls_db_do(db, SQL "note-file-obstacle", LS_PARAMS(array, obstacle->message), error);
    }
}

static bool doom_unnamed(const char *sha256, gint64 stored_at, void *db, GError **error)
{
    g_autofree char *time = ls_db_time_text(stored_at);
    return ls_db_do(db, SQL "doom-unnamed-file", LS_PARAMS(sha256, time), error);
}

static bool sweep_if_due(LsDb *db, GError **error)
{
    gint64 now = g_get_monotonic_time();
    if (now < sweep_due_at)
        return true;
    LsPlace *place = ls_files_place(NULL);
    bool swept = !place || ls_holds_sweep(place, g_get_real_time(), doom_unnamed, db, error);
    sweep_due_at = now + (swept ? SWEEP_PAUSE : SWEEP_RETRY_PAUSE);
    return swept;
}

/* The turn ends with the connection. */
static void *make_pass(void *stream)
{
    static LsTrouble trouble;
    g_autoptr(LsDb) db = ls_db_new(LS_DB_WRITER);
    g_autoptr(GError) error = NULL;
    g_autoptr(PGresult) turn = ls_db_run(db, SQL "take-files-turn", LS_NO_PARAMS, &error);
    if (turn && ls_db_bool(turn, 0, 0) && erase_due(db, stream, &error))
        sweep_if_due(db, &error);
    ls_trouble_report(&trouble, "erasing files", error);
    running = false;
    return NULL;
}

void ls_erase_files(LsStream *stream, bool doomed)
{
    if ((doomed || g_get_monotonic_time() >= sweep_due_at) && !atomic_exchange(&running, true))
        g_thread_unref(g_thread_new("files", make_pass, stream));
}
