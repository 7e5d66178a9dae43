/* Opening a connection, and opening it again. */
#include "common/config.h"
#include "common/db/internal.h"
#include "common/error.h"
#include "common/log.h"

#include <poll.h>
#include <string.h>

guint ls_db_read_limit(void)
{
    return ls_setting_number("LIFESTREAM_READ_TIMEOUT");
}

void ls_db_set_limit(LsDb *db, guint seconds)
{
    /* Telling it again shows that the server answers, before a job begins to wait without end. */
    db->limit_told &= seconds == db->limit && seconds != LS_DB_NO_LIMIT;
    db->limit = seconds;
}

LsDb *ls_db_new(LsDbRole role)
{
    LsDb *db = g_new0(LsDb, 1);
    db->role = role;
    db->limit = role == LS_DB_WRITER ? LS_DB_NO_LIMIT : ls_db_read_limit();
    db->prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return db;
}

void ls_db_disconnect(LsDb *db)
{
    g_clear_pointer(&db->connection, PQfinish);
    g_hash_table_remove_all(db->prepared);
    db->limit_told = false;
    db->listening = false;
    db->keeps_plans = false;
    db->copying = NULL;
    db->queued = 0;
}

int ls_db_process(const LsDb *db)
{
    return db->process;
}

void ls_db_free(LsDb *db)
{
    if (!db)
        return;
    ls_db_disconnect(db);
    g_hash_table_unref(db->prepared);
    g_free(db);
}

static bool tell_limit(LsDb *db, GError **error)
{
    if (db->limit_told)
        return true;
    g_autofree char *sql = g_strdup_printf("set statement_timeout = '%us'", db->limit);
    db->limit_told =
        ls_db_execute_within(db, sql, db->limit == LS_DB_NO_LIMIT ? ls_db_read_limit() : db->limit, error);
    return db->limit_told;
}

bool ls_db_keep_plans(LsDb *db, bool keeps, GError **error)
{
    db->keeps_plans = keeps;
    return ls_db_execute(
        db, keeps ? "set plan_cache_mode = force_generic_plan" : "set plan_cache_mode = force_custom_plan",
        error);
}

static bool check_schema(LsDb *db, GError **error)
{
    g_autofree char *sql = ls_db_read_sql("common/sql/schema-version");
    g_autoptr(PGresult) result = ls_db_receive(
        db, PQsendQueryParams(db->connection, sql, 0, NULL, NULL, NULL, NULL, LS_DB_BINARY), db->limit, NULL);
    if (!db->connection)
        return ls_fail(error, LS_ERROR_TRANSIENT, LS_DB_NO_ANSWER);
    gint64 version = result ? ls_db_int(result, 0, 0) : 0;
    if (version < LS_SCHEMA_VERSION)
        return ls_fail(error, LS_ERROR_TRANSIENT, LS_NOT_SET_UP);
    if (version > LS_SCHEMA_VERSION)
        return ls_fail(error, LS_ERROR_TRANSIENT,
                       "the database belongs to a newer lifestream: upgrade this program");
    return ls_db_execute(db, "set default_transaction_read_only = on", error) &&
           ls_db_keep_plans(db, db->role != LS_DB_QUERY, error);
}

static void ignore_notice(void *unused, const char *notice)
{
}

static bool open_connection(LsDb *db, GError **error)
{
    /* The URL comes last so that it can override the rest. */
    const char *const keys[] = { "connect_timeout",           "keepalives_idle",
                                 "keepalives_interval",       "tcp_user_timeout",
                                 "fallback_application_name", "dbname",
                                 "client_encoding",           NULL };
    const char *const values[] = { "3",    "10", "2", "15000", g_get_prgname(), ls_setting("DATABASE_URL"),
                                   "UTF8", NULL };
    db->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(db->connection) != CONNECTION_OK)
        return strstr(PQerrorMessage(db->connection), "timeout expired")
                   ? ls_fail(error, LS_ERROR_TRANSIENT, LS_DB_NO_ANSWER)
                   : ls_db_checked(db, NULL, error) != NULL;
    db->process = PQbackendPID(db->connection);
    /* A writer's copies count on sending that blocks. */
    PQsetnonblocking(db->connection, db->role != LS_DB_WRITER);
    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    g_autofree char *session = ls_db_read_sql("common/sql/session");
    return tell_limit(db, error) && ls_db_execute(db, session, error) &&
           (db->role == LS_DB_WRITER || check_schema(db, error));
}

bool ls_db_ensure_connected(LsDb *db, GError **error)
{
    if (!ls_db_catch_up(db, error))
        return false;
    /* A server that went away while we were idle has said so, or hung up. Finding that out now saves
     * the next statement from failing on a server that is long back. */
    if (PQtransactionStatus(db->connection) == PQTRANS_IDLE) {
        struct pollfd socket = { .fd = PQsocket(db->connection), .events = POLLIN };
        while (poll(&socket, 1, 0) > 0 && PQconsumeInput(db->connection))
            continue;
    }
    if (PQstatus(db->connection) == CONNECTION_OK)
        return tell_limit(db, error);
    ls_db_disconnect(db);
    if (open_connection(db, error))
        return true;
    ls_db_disconnect(db);
    return false;
}

int ls_db_listen(LsDb *db, const char *channel, void (*notified)(const char *payload, void *data), void *data)
{
    if (!ls_db_ensure_connected(db, NULL))
        return -1;
    if (!db->listening) {
        g_autofree char *sql = g_strconcat("listen ", channel, NULL);
        db->listening = ls_db_execute(db, sql, NULL);
        notified(NULL, data);
    }
    for (PGnotify *notification; (notification = PQnotifies(db->connection)); PQfreemem(notification))
        notified(notification->extra, data);
    return PQsocket(db->connection);
}
