#include "common/db/internal.h"
#include "common/error.h"

bool ls_db_begin(LsDb *db, GError **error)
{
    return ls_db_ensure_connected(db, error) && ls_db_execute(db, "begin", error);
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
    if (!ls_db_catch_up(db, keep ? error : NULL) || !keep) {
        if (PQstatus(db->connection) == CONNECTION_OK)
            ls_db_execute(db, "rollback", NULL);
        /* A rollback takes back what was set in the transaction. */
        if (PQstatus(db->connection) == CONNECTION_OK && db->role == LS_DB_QUERY)
            ls_db_keep_plans(db, false, NULL);
        return false;
    }
    /* "commit" succeeds without a word on a connection that has lost its transaction. */
    if (PQtransactionStatus(db->connection) != PQTRANS_INTRANS) {
        ls_db_disconnect(db);
        return ls_fail(error, LS_ERROR_TRANSIENT, "PostgreSQL: the transaction was lost");
    }
    return ls_db_execute(db, "commit", error);
}
