/* One PostgreSQL connection that connects, and reconnects, when it is used. Calls block; a connection
 * serves one thread at a time.
 *
 * A statement is named by its file's path in the tree without ".sql", such as "common/sql/histories",
 * and is compiled into the program as a GResource under /lifestream/. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <libpq-fe.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

/* The number of the last file in services/materializer/migrations. */
#define LS_SCHEMA_VERSION 14

/* PostgreSQL counts its microseconds from the year 2000. */
#define LS_DB_EPOCH (946684800LL * G_USEC_PER_SEC)

typedef struct LsDb LsDb;

/* Values in PostgreSQL's text form; NULL is SQL's null. */
typedef struct {
    const char *const *values;
    int count;
} LsParams;

#define LS_PARAMS(...)                                 \
    ((LsParams){ (const char *const[]){ __VA_ARGS__ }, \
                 (int)(sizeof((const char *const[]){ __VA_ARGS__ }) / sizeof(char *)) })
#define LS_NO_PARAMS ((LsParams){ 0 })

typedef struct {
    char text[24];
} LsNumberText;

LsNumberText ls_db_number(gint64 number);

static inline const char *ls_db_flag(bool value)
{
    return value ? "t" : "f";
}

/* NULL for LS_TIME_NONE. */
char *ls_db_time_text(gint64 time);

/* The text form of an array of @count strings. */
char *ls_db_array(const char *const *strings, size_t count);
char *ls_db_list(const GPtrArray *strings);

typedef enum {
    LS_DB_READ_ONLY, /* also refuses a schema that this release does not know */
    LS_DB_QUERY,     /* the same, and plans each statement for its values, since filters come and go */
    LS_DB_WRITER,
} LsDbRole;

LsDb *ls_db_new(LsDbRole role);
void ls_db_free(LsDb *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsDb, ls_db_free)

/* The id of the server's process for the latest connection, or 0. Any thread may ask. */
int ls_db_process(const LsDb *db);

#define LS_DB_NO_LIMIT 0U
#define LS_DB_PROBE_LIMIT 2U

/* The seconds that each statement may take from now on. A writer has no limit, and the other roles begin with
 * ls_db_read_limit(). The server ends a statement at the limit; if it is silent for a second more, we hang
 * up. Call it outside a transaction. */
void ls_db_set_limit(LsDb *db, guint seconds);
guint ls_db_read_limit(void);

/* Fails with LS_ERROR_INVALID if the data is to blame, and otherwise with LS_ERROR_TRANSIENT. The result
 * is binary: read it with the functions below. */
PGresult *ls_db_run(LsDb *db, const char *statement, LsParams params, GError **error);

/* The same, for a statement that finds rows by their keys. Its plan is kept, whatever the role. */
PGresult *ls_db_look_up(LsDb *db, const char *statement, LsParams params, GError **error);

/* For a statement whose rows nobody reads. */
bool ls_db_do(LsDb *db, const char *statement, LsParams params, GError **error);

/* For statements that go by a descriptor: the text of one, with the constant @table in place of "{table}";
 * and running a text. */
char *ls_db_fill_in(const char *statement, const char *table);
PGresult *ls_db_run_text(LsDb *db, const char *sql, LsParams params, GError **error);
bool ls_db_do_text(LsDb *db, const char *sql, LsParams params, GError **error);

/* For a text that is made anew each time, and so is not kept. What a user gave goes in @params, never in
 * @sql. */
PGresult *ls_db_run_once(LsDb *db, const char *sql, LsParams params, GError **error);

/* Runs a file of several statements, which can take no parameters. */
bool ls_db_script(LsDb *db, const char *script, GError **error);

/* Loads @rows, in COPY's binary format without its header and trailer, into @table, a constant that may end
 * in a list of columns. It returns while the server is still at work, so it must be in a transaction. More
 * rows for the same table join the copy; any other call ends it, and reports its failure. */
bool ls_db_copy(LsDb *db, const char *table, const GString *rows, GError **error);

bool ls_db_begin(LsDb *db, GError **error);

/* The same, for a writer's transaction that is run again and again. It keeps its plans, and statements whose
 * rows nobody reads are only queued: the next call that waits for the server reports their failure. */
bool ls_db_begin_batch(LsDb *db, GError **error);

/* Commits if @keep, else rolls back and leaves @error alone. True if it committed. */
bool ls_db_end(LsDb *db, bool keep, GError **error);

/* Listens on @channel, across reconnects, and calls @notified with the payload of each notification that
 * has come. It is called with NULL after a connect, when some may have been missed. Returns the socket
 * to wait on, or -1 while the server is away. */
int ls_db_listen(LsDb *db, const char *channel, void (*notified)(const char *payload, void *data),
                 void *data);

/* Null reads as NULL, 0, false, LS_TIME_NONE and an empty array. Select a uuid or jsonb as ::text. */
const char *ls_db_text(const PGresult *result, int row, int column);
gint64 ls_db_int(const PGresult *result, int row, int column);
bool ls_db_bool(const PGresult *result, int row, int column);
gint64 ls_db_time(const PGresult *result, int row, int column);
char **ls_db_strings(const PGresult *result, int row, int column);

/* A row as an object keyed by column name, and all rows as an array of those. Columns may be text, text[],
 * boolean, integers, float8, timestamptz or json. */
json_t *ls_db_row_json(const PGresult *result, int row);
json_t *ls_db_rows_json(const PGresult *result);

/* Runs @statement, and gives all its rows in that form. */
json_t *ls_db_select_all(LsDb *db, const char *statement, LsParams params, GError **error);

/* The same for its first row. Without one, it fails with LS_ERROR_NOT_FOUND and the message @missing. */
json_t *ls_db_select_one(LsDb *db, const char *statement, LsParams params, GError **error,
                         const char *missing, ...) G_GNUC_PRINTF(5, 6);
