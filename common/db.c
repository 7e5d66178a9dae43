#include "common/db.h"

#include "common/config.h"
#include "common/error.h"
#include "common/id.h"
#include "common/rows.h"
#include "common/text.h"

#include <errno.h>
#include <gio/gio.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>

#define BINARY 1
/* A plan is kept until its table is next analysed, by when an import may have made that a thousand times
 * larger. So plans wear out: with each statement that is waited for, and with what is loaded. */
#define MOST_WEAR 512
#define BYTES_PER_WEAR ((size_t)64 * 1024)
/* Beginning and ending a copy takes as long as inserting so many rows. */
#define MOST_INSERTED_ROWS 4
/* A server that is only busy gets the time to report its own timeout, which keeps the connection. */
#define GRACE_SECONDS 1
#define NO_ANSWER "PostgreSQL: the database does not answer"

struct LsDb {
    LsDbRole role;
    PGconn *connection;
    GHashTable *prepared; /* statement names, on this connection */
    atomic_int process;
    guint wear;
    bool keeps_plans;
    guint limit;
    bool limit_told; /* to the server, on this connection */
    bool listening;
    const char *copying; /* the table of a copy that is still open, or NULL */
    bool in_batch;
    guint queued; /* statements in libpq's pipeline, which is open only while there are any */
};

typedef struct {
    const char *name; /* of its file, unless it has a text */
    const char *text;
    LsParams params;
    const int *lengths; /* of the values, if those are binary */
    const int *formats;
} Statement;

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

static void disconnect(LsDb *db)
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
    disconnect(db);
    g_hash_table_unref(db->prepared);
    g_free(db);
}

/* GResource ends every file with a NUL. */
static char *read_sql(const char *name)
{
    g_autofree char *path = g_strconcat("/lifestream/", name, ".sql", NULL);
    g_autoptr(GBytes) sql = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    if (!sql)
        g_error("%s is not compiled into this program", path);
    return g_strdup(g_bytes_get_data(sql, NULL));
}

/* Takes @result, and gives it back unless it is a failure. */
static PGresult *checked(LsDb *db, PGresult *result, GError **error)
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

/* The last result of what was just sent, if it was. PQexec() would wait for ever on a server that hangs. */
static PGresult *receive(LsDb *db, bool sent, guint limit, GError **error)
{
    g_autoptr(PGresult) last = NULL;
    while (sent && PQresultStatus(last) != PGRES_COPY_IN) {
        if (!await_server(db->connection, limit)) {
            disconnect(db);
            ls_fail(error, LS_ERROR_TRANSIENT, NO_ANSWER);
            return NULL;
        }
        PGresult *next = PQgetResult(db->connection);
        if (!next)
            break;
        PQclear(last);
        last = next;
        sent = PQstatus(db->connection) == CONNECTION_OK;
    }
    return checked(db, g_steal_pointer(&last), error);
}

static bool execute_within(LsDb *db, const char *sql, guint limit, GError **error)
{
    g_autoptr(PGresult) result = receive(db, PQsendQuery(db->connection, sql), limit, error);
    return result != NULL;
}

static bool execute(LsDb *db, const char *sql, GError **error)
{
    return execute_within(db, sql, db->limit, error);
}

static bool tell_limit(LsDb *db, GError **error)
{
    if (db->limit_told)
        return true;
    g_autofree char *sql = g_strdup_printf("set statement_timeout = '%us'", db->limit);
    db->limit_told =
        execute_within(db, sql, db->limit == LS_DB_NO_LIMIT ? ls_db_read_limit() : db->limit, error);
    return db->limit_told;
}

static bool keep_plans(LsDb *db, bool keeps, GError **error)
{
    db->keeps_plans = keeps;
    return execute(
        db, keeps ? "set plan_cache_mode = force_generic_plan" : "set plan_cache_mode = force_custom_plan",
        error);
}

static bool choose_plans(LsDb *db, bool by_key, GError **error)
{
    return db->role != LS_DB_QUERY || by_key == db->keeps_plans || keep_plans(db, by_key, error);
}

static bool check_schema(LsDb *db, GError **error)
{
    g_autofree char *sql = read_sql("common/sql/schema-version");
    g_autoptr(PGresult) result = receive(
        db, PQsendQueryParams(db->connection, sql, 0, NULL, NULL, NULL, NULL, BINARY), db->limit, NULL);
    if (!db->connection)
        return ls_fail(error, LS_ERROR_TRANSIENT, NO_ANSWER);
    gint64 version = result ? ls_db_int(result, 0, 0) : 0;
    if (version < LS_SCHEMA_VERSION)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the materializer has not set the database up yet");
    if (version > LS_SCHEMA_VERSION)
        return ls_fail(error, LS_ERROR_TRANSIENT,
                       "the database belongs to a newer lifestream: upgrade this program");
    return execute(db, "set default_transaction_read_only = on", error) &&
           keep_plans(db, db->role != LS_DB_QUERY, error);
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
                   ? ls_fail(error, LS_ERROR_TRANSIENT, NO_ANSWER)
                   : checked(db, NULL, error) != NULL;
    db->process = PQbackendPID(db->connection);
    /* A writer's copies count on sending that blocks. */
    PQsetnonblocking(db->connection, db->role != LS_DB_WRITER);
    PQsetNoticeProcessor(db->connection, ignore_notice, NULL);
    g_autofree char *session = read_sql("common/sql/session");
    return tell_limit(db, error) && execute(db, session, error) &&
           (db->role == LS_DB_WRITER || check_schema(db, error));
}

static bool finish_copy(LsDb *db, GError **error)
{
    if (!db->copying)
        return true;
    static const char trailer[2] = { -1, -1 };
    db->copying = NULL;
    PQputCopyData(db->connection, trailer, sizeof trailer);
    PQputCopyEnd(db->connection, NULL);
    g_autoptr(PGresult) result = checked(db, PQgetResult(db->connection), error);
    PQclear(PQgetResult(db->connection));
    if (PQresultStatus(result) == PGRES_COPY_IN) {
        disconnect(db);
        return ls_fail(error, LS_ERROR_TRANSIENT, "PostgreSQL: the connection was lost during a copy");
    }
    return result != NULL;
}

/* The result of the last statement in the queue, unless any failed. The server skips those after a failure.
 */
static PGresult *finish_queue(LsDb *db, GError **error)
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
            last = checked(db, result, error);
        failed = !last;
    }
    g_autoptr(PGresult) sync = PQgetResult(db->connection);
    if (PQresultStatus(sync) == PGRES_PIPELINE_SYNC && PQexitPipelineMode(db->connection))
        return g_steal_pointer(&last);
    disconnect(db);
    ls_fail(last ? error : NULL, LS_ERROR_TRANSIENT, "PostgreSQL: the connection was lost");
    return NULL;
}

/* Waits for what the server is still at work on. */
static bool catch_up(LsDb *db, GError **error)
{
    if (db->queued == 0)
        return finish_copy(db, error);
    g_autoptr(PGresult) result = finish_queue(db, error);
    return result != NULL;
}

static bool ensure_connected(LsDb *db, GError **error)
{
    if (!catch_up(db, error))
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
    disconnect(db);
    if (open_connection(db, error))
        return true;
    disconnect(db);
    return false;
}

static bool prepare(LsDb *db, const Statement *statement, GError **error)
{
    /* What is queued must not be taken to another connection. */
    bool may_queue = db->queued > 0 && g_hash_table_contains(db->prepared, statement->name);
    if (!may_queue && !ensure_connected(db, error))
        return false;
    if (db->queued == 0 && db->wear >= MOST_WEAR) {
        db->wear = 0;
        if (!execute(db, "discard plans", error))
            return false;
    }
    if (g_hash_table_contains(db->prepared, statement->name))
        return true;
    g_autofree char *sql = statement->text ? g_strdup(statement->text) : read_sql(statement->name);
    g_autoptr(PGresult) prepared =
        receive(db, PQsendPrepare(db->connection, statement->name, sql, 0, NULL), db->limit, error);
    if (prepared)
        g_hash_table_add(db->prepared, g_strdup(statement->name));
    return prepared != NULL;
}

static bool send_prepared(LsDb *db, const Statement *statement)
{
    return PQsendQueryPrepared(db->connection, statement->name, statement->params.count,
                               statement->params.values, statement->lengths, statement->formats, BINARY);
}

static bool enqueue(LsDb *db, const Statement *statement, GError **error)
{
    if (PQenterPipelineMode(db->connection) && send_prepared(db, statement)) {
        db->queued++;
        return true;
    }
    checked(db, NULL, error);
    disconnect(db);
    return false;
}

static PGresult *run(LsDb *db, const Statement *statement, bool by_key, GError **error)
{
    if (!prepare(db, statement, error) || !choose_plans(db, by_key, error))
        return NULL;
    db->wear++;
    if (db->queued > 0)
        return enqueue(db, statement, error) ? finish_queue(db, error) : NULL;
    return receive(db, send_prepared(db, statement), db->limit, error);
}

static bool perform(LsDb *db, const Statement *statement, GError **error)
{
    if (db->in_batch)
        return prepare(db, statement, error) && enqueue(db, statement, error);
    g_autoptr(PGresult) result = run(db, statement, false, error);
    return result != NULL;
}

PGresult *ls_db_run(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return run(db, &(Statement){ statement, NULL, params }, false, error);
}

PGresult *ls_db_look_up(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return run(db, &(Statement){ statement, NULL, params }, true, error);
}

char *ls_db_fill_in(const char *statement, const char *table)
{
    g_autofree char *sql = read_sql(statement);
    GString *filled = g_string_new(sql);
    g_string_replace(filled, "{table}", table, 0);
    return g_string_free(filled, FALSE);
}

static LsUuid name_of(const char *sql)
{
    return ls_uuid_derive(sql, NULL);
}

PGresult *ls_db_run_text(LsDb *db, const char *sql, LsParams params, GError **error)
{
    return run(db, &(Statement){ name_of(sql).text, sql, params }, false, error);
}

bool ls_db_do_text(LsDb *db, const char *sql, LsParams params, GError **error)
{
    return perform(db, &(Statement){ name_of(sql).text, sql, params }, error);
}

PGresult *ls_db_run_once(LsDb *db, const char *sql, LsParams params, GError **error)
{
    if (!ensure_connected(db, error) || !choose_plans(db, false, error))
        return NULL;
    return receive(
        db, PQsendQueryParams(db->connection, sql, params.count, NULL, params.values, NULL, NULL, BINARY),
        db->limit, error);
}

bool ls_db_do(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return perform(db, &(Statement){ statement, NULL, params }, error);
}

bool ls_db_script(LsDb *db, const char *script, GError **error)
{
    g_autofree char *sql = read_sql(script);
    return ensure_connected(db, error) && execute(db, sql, error);
}

static bool insert(LsDb *db, const char *table, const LsValues *values, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "insert into %s values (", table);
    for (int i = 0; i < values->count; i++) {
        g_string_append(sql, i == 0 ? "$" : i % values->columns == 0 ? "), ($" : ", $");
        g_string_append(sql, ls_db_number(i + 1).text);
    }
    g_string_append_c(sql, ')');
    g_autofree int *formats = g_new(int, values->count);
    for (int i = 0; i < values->count; i++)
        formats[i] = BINARY;
    return perform(
        db,
        &(Statement){
            name_of(sql->str).text, sql->str, { values->starts, values->count }, values->lengths, formats },
        error);
}

bool ls_db_copy(LsDb *db, const char *table, const GString *rows, GError **error)
{
    static const char header[19] = "PGCOPY\n\377\r\n";
    if (rows->len == 0)
        return true;
    db->wear += (guint)(rows->len / BYTES_PER_WEAR);
    /* A failure to send shows in the result. */
    if (g_strcmp0(db->copying, table) != 0) {
        g_auto(LsValues) few = { 0 };
        if (db->in_batch && ls_rows_split(rows, MOST_INSERTED_ROWS, &few))
            return insert(db, table, &few, error);
        g_autofree char *sql = g_strdup_printf("copy %s from stdin (format binary)", table);
        if (!ensure_connected(db, error) || !execute(db, sql, error))
            return false;
        PQputCopyData(db->connection, header, sizeof header);
        db->copying = table;
    }
    PQputCopyData(db->connection, rows->str, (int)rows->len);
    return true;
}

bool ls_db_begin(LsDb *db, GError **error)
{
    return ensure_connected(db, error) && execute(db, "begin", error);
}

bool ls_db_begin_batch(LsDb *db, GError **error)
{
    g_assert(db->role == LS_DB_WRITER);
    db->in_batch = true;
    return ls_db_do_text(db, "begin", LS_NO_PARAMS, error) &&
           ls_db_do_text(db, "set local plan_cache_mode = force_generic_plan", LS_NO_PARAMS, error);
}

bool ls_db_end(LsDb *db, bool keep, GError **error)
{
    db->in_batch = false;
    if (!catch_up(db, keep ? error : NULL) || !keep) {
        if (PQstatus(db->connection) == CONNECTION_OK)
            execute(db, "rollback", NULL);
        /* A rollback takes back what was set in the transaction. */
        if (PQstatus(db->connection) == CONNECTION_OK && db->role == LS_DB_QUERY)
            keep_plans(db, false, NULL);
        return false;
    }
    /* "commit" succeeds without a word on a connection that has lost its transaction. */
    if (PQtransactionStatus(db->connection) != PQTRANS_INTRANS) {
        disconnect(db);
        return ls_fail(error, LS_ERROR_TRANSIENT, "PostgreSQL: the transaction was lost");
    }
    return execute(db, "commit", error);
}

int ls_db_listen(LsDb *db, const char *channel, void (*notified)(const char *payload, void *data), void *data)
{
    if (!ensure_connected(db, NULL))
        return -1;
    if (!db->listening) {
        g_autofree char *sql = g_strconcat("listen ", channel, NULL);
        db->listening = execute(db, sql, NULL);
        notified(NULL, data);
    }
    for (PGnotify *notification; (notification = PQnotifies(db->connection)); PQfreemem(notification))
        notified(notification->extra, data);
    return PQsocket(db->connection);
}
