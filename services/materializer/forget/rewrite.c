#include "services/materializer/forget/rewrite.h"

#include "common/error.h"
#include "services/materializer/schema.h"

#define SQL "services/materializer/forget/sql/"
#define LOCK_TRIES 30
#define LOCK_PAUSE G_TIME_SPAN_SECOND
#define READER_LIMIT (10 * G_TIME_SPAN_SECOND)
#define READER_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

/* Runs @statement under the writer's lock, again and again until it answers true. */
static bool take_steps(LsDb *db, const char *statement, LsParams params, GError **error)
{
    for (bool done = false; !done;) {
        g_autoptr(PGresult) row =
            ls_schema_begin_writing(db, error) ? ls_db_run(db, statement, params, error) : NULL;
        if (!ls_db_end(db, row != NULL, error))
            return false;
        done = ls_db_bool(row, 0, 0);
    }
    return true;
}

/* A step gives up at once if a reader has the table. After a long copy, that is worth many tries. */
static bool swap_copy(LsDb *db, GError **error)
{
    for (int tries = 1; tries < LOCK_TRIES; tries++) {
        if (take_steps(db, SQL "swap-copy", LS_NO_PARAMS, NULL))
            return true;
        if (!ls_db_do(db, SQL "has-copy", LS_NO_PARAMS, NULL))
            return ls_fail(error, LS_ERROR_TRANSIENT, "the connection to PostgreSQL was lost");
        g_usleep(LOCK_PAUSE);
    }
    return take_steps(db, SQL "swap-copy", LS_NO_PARAMS, error);
}

bool ls_rewrite_prepare(LsDb *db, GError **error)
{
    return ls_db_script(db, SQL "copying", error) && take_steps(db, SQL "drop-copy", LS_NO_PARAMS, error);
}

bool ls_rewrite_by_copy(LsDb *db, const char *table, GError **error)
{
    if (take_steps(db, SQL "begin-copy", LS_PARAMS(table), error) &&
        take_steps(db, SQL "fill-copy", LS_NO_PARAMS, error) && ls_db_script(db, SQL "vacuum-copy", error) &&
        ls_db_do(db, SQL "check-copy", LS_NO_PARAMS, error) && swap_copy(db, error))
        return true;
    /* It may be what has filled the disk. */
    take_steps(db, SQL "drop-copy", LS_NO_PARAMS, NULL);
    return false;
}

bool ls_rewrite_in_place(LsDb *db, const char *table, GError **error)
{
    return ls_rewrite_await_readers(db, error) &&
           take_steps(db, SQL "rewrite-in-place", LS_PARAMS(table), error);
}

bool ls_rewrite_await_readers(LsDb *db, GError **error)
{
    g_autoptr(PGresult) present = ls_db_run(db, SQL "mark-present", LS_NO_PARAMS, error);
    if (!present)
        return false;
    for (gint64 deadline = g_get_monotonic_time() + READER_LIMIT; g_get_monotonic_time() < deadline;
         g_usleep(READER_PAUSE)) {
        g_autoptr(PGresult) row =
            ls_db_run(db, SQL "past-is-unseen", LS_PARAMS(ls_db_text(present, 0, 0)), error);
        if (!row || ls_db_bool(row, 0, 0))
            return row != NULL;
    }
    return ls_fail(error, LS_ERROR_TRANSIENT,
                   "an old transaction or a replication slot can still see what was erased");
}
