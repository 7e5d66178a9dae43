/* What the files behind common/db.h share. */
#pragma once

#include "common/db.h"
#include "common/id.h"

#include <stdatomic.h>

#define LS_DB_BINARY 1
#define LS_DB_NO_ANSWER "PostgreSQL: the database does not answer"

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
} LsStatement;

/* connection.c */

void ls_db_disconnect(LsDb *db);
bool ls_db_keep_plans(LsDb *db, bool keeps, GError **error);
bool ls_db_ensure_connected(LsDb *db, GError **error);

/* results.c */

/* Takes @result, and gives it back unless it is a failure. */
PGresult *ls_db_checked(LsDb *db, PGresult *result, GError **error);

/* The last result of what was just sent, if it was. PQexec() would wait for ever on a server that hangs. */
PGresult *ls_db_receive(LsDb *db, bool sent, guint limit, GError **error);

bool ls_db_execute_within(LsDb *db, const char *sql, guint limit, GError **error);
bool ls_db_execute(LsDb *db, const char *sql, GError **error);

/* The result of the last statement in the queue, unless any failed. The server skips those after a failure.
 */
PGresult *ls_db_finish_queue(LsDb *db, GError **error);

/* Waits for what the server is still at work on. */
bool ls_db_catch_up(LsDb *db, GError **error);

/* statement.c */

char *ls_db_read_sql(const char *name);
LsUuid ls_db_name_of(const char *sql);
bool ls_db_perform(LsDb *db, const LsStatement *statement, GError **error);
