/* A deleted row stays in its page, as do its earlier versions, and nothing records where those were. So a
 * round gives every table new files, then the statistics, and last the WAL, which the others write to. The
 * table `scrubbing` says how far it has come, so any copy of the materializer can go on with it after a
 * crash. */
#include "services/materializer/forget/scrub.h"

#include "common/error.h"
#include "common/log.h"
#include "services/materializer/forget/rewrite.h"

#include <stdatomic.h>
#include <string.h>

#define SQL "services/materializer/forget/sql/"
/* Forgets come in runs, which can share a round. */
#define FIRST_PAUSE G_TIME_SPAN_SECOND
#define LONGEST_PAUSE (60 * G_TIME_SPAN_SECOND)
/* Left for saves, and for the WAL's next files. */
#define SPARE_BYTES ((gint64)128 * 1024 * 1024)

enum {
    OUR_TURN,
    SUPERUSER,
    HAS_FUNCTIONS
};
enum {
    TABLE_EXISTS,
    CAN_COPY,
    BYTES_NEEDED
};
enum {
    WAL_ENDED,
    WAL_OLDEST,
    WAL_NEWEST
};

typedef struct {
    LsDb *db;
    bool privileged; /* may call what deploy/servers/scrubbing.sql defines */
    LsNumberText number;
} Round;

static atomic_bool running;

static bool check_room(const Round *round, gint64 bytes, GError **error)
{
    if (!round->privileged)
        return true;
    g_autoptr(PGresult) row = ls_db_run(round->db, SQL "free-bytes", LS_NO_PARAMS, error);
    if (!row)
        return false;
    gint64 room = ls_db_int(row, 0, 0);
    g_autofree char *needed = g_format_size((guint64)(bytes + SPARE_BYTES));
    return room < 0 || room >= bytes + SPARE_BYTES ||
           ls_fail(error, LS_ERROR_TRANSIENT, "it needs %s free on PostgreSQL's disk", needed);
}

static bool scrub_table(const Round *round, const char *table, GError **error)
{
    g_autoptr(PGresult) row = ls_db_run(round->db, SQL "weigh-table", LS_PARAMS(table), error);
    if (!row || !ls_db_bool(row, 0, TABLE_EXISTS))
        return row != NULL;
    if (!check_room(round, ls_db_int(row, 0, BYTES_NEEDED), error))
        return false;
    if (ls_db_bool(row, 0, CAN_COPY) ? ls_rewrite_by_copy(round->db, table, error)
                                     : ls_rewrite_in_place(round->db, table, error))
        return true;
    g_prefix_error(error, "rewriting the table %s: ", table);
    return false;
}

static bool scrub_statistics(const Round *round, GError **error)
{
    return ls_rewrite_await_readers(round->db, error) &&
           ls_db_script(round->db, SQL "limit-waiting", error) &&
           ls_db_script(round->db, SQL "rewrite-statistics", error);
}

/* The checkpoint removes the old files, or gives them future names with their contents as they are. Those are
 * written over, by ending one file after another. */
static bool scrub_wal(const Round *round, GError **error)
{
    g_autoptr(PGresult) first = ls_db_run(round->db, SQL "turn-wal", LS_PARAMS(ls_db_flag(true)), error);
    if (!first)
        return false;
    if (strcmp(ls_db_text(first, 0, WAL_OLDEST), ls_db_text(first, 0, WAL_ENDED)) <= 0)
        return ls_fail(
            error, LS_ERROR_TRANSIENT,
            "PostgreSQL keeps its old write-ahead log, for a replica, an archive or wal_keep_size");
    for (;;) {
        g_autoptr(PGresult) next = ls_db_run(round->db, SQL "turn-wal", LS_PARAMS(ls_db_flag(false)), error);
        if (!next || strcmp(ls_db_text(next, 0, WAL_ENDED), ls_db_text(first, 0, WAL_NEWEST)) >= 0)
            return next != NULL;
    }
}

static bool finish_round(const Round *round, GError **error)
{
    if (!round->privileged)
        return ls_fail(error, LS_ERROR_FORBIDDEN,
                       "the tables are clean, but the write-ahead log is out of reach until a superuser runs "
                       "deploy/servers/scrubbing.sql in this database");
    return check_room(round, 0, error) && scrub_statistics(round, error) && scrub_wal(round, error) &&
           ls_db_do(round->db, SQL "finish-round", LS_PARAMS(round->number.text), error);
}

/* Also succeeds if there is nothing to do, or another copy is doing it. */
static bool try_round(LsDb *db, GError **error)
{
    g_autoptr(PGresult) turn = ls_db_run(db, SQL "take-scrub-turn", LS_NO_PARAMS, error);
    if (!turn || !ls_db_bool(turn, 0, OUR_TURN))
        return turn != NULL;
    Round round = { .db = db,
                    .privileged = ls_db_bool(turn, 0, HAS_FUNCTIONS) || ls_db_bool(turn, 0, SUPERUSER) };
    if (!ls_db_bool(turn, 0, HAS_FUNCTIONS) && round.privileged &&
        !ls_db_script(db, "deploy/servers/scrubbing", error))
        return false;
    g_autoptr(PGresult) begun =
        ls_rewrite_prepare(db, error) ? ls_db_run(db, SQL "begin-round", LS_NO_PARAMS, error) : NULL;
    if (!begun || PQntuples(begun) == 0)
        return begun != NULL;

    g_auto(GStrv) tables = ls_db_strings(begun, 0, 1);
    round.number = ls_db_number(ls_db_int(begun, 0, 0));
    for (char **table = tables; *table; table++)
        if (!scrub_table(&round, *table, error) ||
            !ls_db_do(db, SQL "finish-table", LS_PARAMS(*table, round.number.text), error))
            return false;
    return finish_round(&round, error);
}

static void *run(void *unused)
{
    static LsTrouble trouble;
    for (GTimeSpan pause = FIRST_PAUSE;; pause = MIN(pause * 2, LONGEST_PAUSE)) {
        g_usleep((gulong)pause);
        g_autoptr(LsDb) db = ls_db_new(LS_DB_WRITER);
        g_autoptr(GError) error = NULL;
        bool done = try_round(db, &error);
        ls_trouble_report(&trouble, "scrubbing PostgreSQL's files", error);
        if (done)
            break;
        ls_db_do(db, SQL "note-obstacle", LS_PARAMS(error->message), NULL);
    }
    running = false;
    return NULL;
}

void ls_scrub_start(void)
{
    if (!atomic_exchange(&running, true))
        g_thread_unref(g_thread_new("scrubber", run, NULL));
}
