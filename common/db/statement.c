/* Preparing statements, and running or queueing them. */
#include "common/db/internal.h"

#include <gio/gio.h>

/* A plan is kept until its table is next analysed, by when an import may have made that a thousand times
 * larger. So plans wear out: with each statement that is waited for, and with what is loaded. */
#define MOST_WEAR 512

/* GResource ends every file with a NUL. */
char *ls_db_read_sql(const char *name)
{
    g_autofree char *path = g_strconcat("/lifestream/", name, ".sql", NULL);
    g_autoptr(GBytes) sql = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    if (!sql)
        g_error("%s is not compiled into this program", path);
    return g_strdup(g_bytes_get_data(sql, NULL));
}

static bool choose_plans(LsDb *db, bool by_key, GError **error)
{
    return db->role != LS_DB_QUERY || by_key == db->keeps_plans || ls_db_keep_plans(db, by_key, error);
}

static bool prepare(LsDb *db, const LsStatement *statement, GError **error)
{
    /* What is queued must not be taken to another connection. */
    bool may_queue = db->queued > 0 && g_hash_table_contains(db->prepared, statement->name);
    if (!may_queue && !ls_db_ensure_connected(db, error))
        return false;
    if (db->queued == 0 && db->wear >= MOST_WEAR) {
        db->wear = 0;
        if (!ls_db_execute(db, "discard plans", error))
            return false;
    }
    if (g_hash_table_contains(db->prepared, statement->name))
        return true;
    g_autofree char *sql = statement->text ? g_strdup(statement->text) : ls_db_read_sql(statement->name);
    g_autoptr(PGresult) prepared =
        ls_db_receive(db, PQsendPrepare(db->connection, statement->name, sql, 0, NULL), db->limit, error);
    if (prepared)
        g_hash_table_add(db->prepared, g_strdup(statement->name));
    return prepared != NULL;
}

static bool send_prepared(LsDb *db, const LsStatement *statement)
{
    return PQsendQueryPrepared(db->connection, statement->name, statement->params.count,
                               statement->params.values, statement->lengths, statement->formats,
                               LS_DB_BINARY);
}

static bool enqueue(LsDb *db, const LsStatement *statement, GError **error)
{
    if (PQenterPipelineMode(db->connection) && send_prepared(db, statement)) {
        db->queued++;
        return true;
    }
    ls_db_checked(db, NULL, error);
    ls_db_disconnect(db);
    return false;
}

static PGresult *run(LsDb *db, const LsStatement *statement, bool by_key, GError **error)
{
    if (!prepare(db, statement, error) || !choose_plans(db, by_key, error))
        return NULL;
    db->wear++;
    if (db->queued > 0)
        return enqueue(db, statement, error) ? ls_db_finish_queue(db, error) : NULL;
    return ls_db_receive(db, send_prepared(db, statement), db->limit, error);
}

bool ls_db_perform(LsDb *db, const LsStatement *statement, GError **error)
{
    if (db->in_batch)
        return prepare(db, statement, error) && enqueue(db, statement, error);
    g_autoptr(PGresult) result = run(db, statement, false, error);
    return result != NULL;
}

PGresult *ls_db_run(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return run(db, &(LsStatement){ statement, NULL, params }, false, error);
}

PGresult *ls_db_look_up(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return run(db, &(LsStatement){ statement, NULL, params }, true, error);
}

char *ls_db_fill_in(const char *statement, const char *table)
{
    g_autofree char *sql = ls_db_read_sql(statement);
    GString *filled = g_string_new(sql);
    g_string_replace(filled, "{table}", table, 0);
    return g_string_free(filled, FALSE);
}

LsUuid ls_db_name_of(const char *sql)
{
    return ls_uuid_derive(sql, NULL);
}

PGresult *ls_db_run_text(LsDb *db, const char *sql, LsParams params, GError **error)
{
    return run(db, &(LsStatement){ ls_db_name_of(sql).text, sql, params }, false, error);
}

bool ls_db_do_text(LsDb *db, const char *sql, LsParams params, GError **error)
{
    return ls_db_perform(db, &(LsStatement){ ls_db_name_of(sql).text, sql, params }, error);
}

PGresult *ls_db_run_once(LsDb *db, const char *sql, LsParams params, GError **error)
{
    if (!ls_db_ensure_connected(db, error) || !choose_plans(db, false, error))
        return NULL;
    return ls_db_receive(
        db,
        PQsendQueryParams(db->connection, sql, params.count, NULL, params.values, NULL, NULL, LS_DB_BINARY),
        db->limit, error);
}

bool ls_db_do(LsDb *db, const char *statement, LsParams params, GError **error)
{
    return ls_db_perform(db, &(LsStatement){ statement, NULL, params }, error);
}

bool ls_db_script(LsDb *db, const char *script, GError **error)
{
    g_autofree char *sql = ls_db_read_sql(script);
    return ls_db_ensure_connected(db, error) && ls_db_execute(db, sql, error);
}
