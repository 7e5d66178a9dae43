/* Waiting for the server, and turning its failures into ours. */
#include "common/db/internal.h"
#include "common/error.h"
#include "common/text.h"

#include <errno.h>
#include <poll.h>
#include <string.h>

/* A server that is only busy gets the time to report its own timeout, which keeps the connection. */
#define GRACE_SECONDS 1

PGresult *ls_db_checked(LsDb *db, PGresult *result, GError **error)
{
    ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || status == PGRES_COPY_IN)
        return result;

    /* Classes 21, 22, 23 and 54 blame the data, so no retry can help. A lost connection has no state. */
    const char *state = ls_text_or(PQresultErrorField(result, PG_DIAG_SQLSTATE), "");
    bool bad_data = g_str_has_prefix(state, "21") || g_str_has_prefix(state, "22") ||
                    g_str_has_prefix(state, "23") || g_str_has_prefix(state, "54");
    const char *cause =
        ls_text_or(PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY), PQerrorMessage(db->connection));
    ls_fail(error, bad_data ? LS_ERROR_INVALID : LS_ERROR_TRANSIENT, "PostgreSQL: %.*s",
            (int)strcspn(cause, "\n"), cause);
    PQclear(result);
    return NULL;
}

/* False if the server stays silent past @limit. A broken connection shows in the next result. */
static bool await_server(PGconn *connection, guint limit)
{
    int patience = limit == LS_DB_NO_LIMIT ? -1 : (int)(limit + GRACE_SECONDS) * 1000;
    for (int unsent; (unsent = PQflush(connection)) > 0 || PQisBusy(connection);) {
        struct pollfd socket = { .fd = PQsocket(connection),
                                 .events = unsent > 0 ? POLLIN | POLLOUT : POLLIN };
        if (socket.fd < 0)
            break;
        if (TEMP_FAILURE_RETRY(poll(&socket, 1, patience)) == 0)
            return false;
        if (!PQconsumeInput(connection))
            break;
    }
    return true;
}

PGresult *ls_db_receive(LsDb *db, bool sent, guint limit, GError **error)
{
    g_autoptr(PGresult) last = NULL;
    while (sent && PQresultStatus(last) != PGRES_COPY_IN) {
        if (!await_server(db->connection, limit)) {
            ls_db_disconnect(db);
            ls_fail(error, LS_ERROR_TRANSIENT, LS_DB_NO_ANSWER);
            return NULL;
        }
        PGresult *next = PQgetResult(db->connection);
        if (!next)
            break;
        PQclear(last);
        last = next;
        sent = PQstatus(db->connection) == CONNECTION_OK;
    }
    return ls_db_checked(db, g_steal_pointer(&last), error);
}

bool ls_db_execute_within(LsDb *db, const char *sql, guint limit, GError **error)
{
    g_autoptr(PGresult) result = ls_db_receive(db, PQsendQuery(db->connection, sql), limit, error);
    return result != NULL;
}

bool ls_db_execute(LsDb *db, const char *sql, GError **error)
{
    return ls_db_execute_within(db, sql, db->limit, error);
}

static bool finish_copy(LsDb *db, GError **error)
{
    if (!db->copying)
        return true;
    static const char trailer[2] = { -1, -1 };
    db->copying = NULL;
    PQputCopyData(db->connection, trailer, sizeof trailer);
    PQputCopyEnd(db->connection, NULL);
    g_autoptr(PGresult) result = ls_db_checked(db, PQgetResult(db->connection), error);
    PQclear(PQgetResult(db->connection));
    if (PQresultStatus(result) == PGRES_COPY_IN) {
        ls_db_disconnect(db);
        return ls_fail(error, LS_ERROR_TRANSIENT, "PostgreSQL: the connection was lost during a copy");
    }
    return result != NULL;
}

PGresult *ls_db_finish_queue(LsDb *db, GError **error)
{
    g_autoptr(PGresult) last = NULL;
    PQpipelineSync(db->connection);
    for (bool failed = false; db->queued > 0; db->queued--) {
        PGresult *result = PQgetResult(db->connection);
        PQclear(PQgetResult(db->connection));
        g_clear_pointer(&last, PQclear);
        if (failed)
            PQclear(result);
        else
            last = ls_db_checked(db, result, error);
        failed = !last;
    }
    g_autoptr(PGresult) sync = PQgetResult(db->connection);
    if (PQresultStatus(sync) == PGRES_PIPELINE_SYNC && PQexitPipelineMode(db->connection))
        return g_steal_pointer(&last);
    ls_db_disconnect(db);
    ls_fail(last ? error : NULL, LS_ERROR_TRANSIENT, "PostgreSQL: the connection was lost");
    return NULL;
}

bool ls_db_catch_up(LsDb *db, GError **error)
{
    if (db->queued == 0)
        return finish_copy(db, error);
    g_autoptr(PGresult) result = ls_db_finish_queue(db, error);
    return result != NULL;
}
