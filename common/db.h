/* One PostgreSQL connection that connects, and reconnects, when it is used. Calls block; a connection
 * serves one thread at a time.
 *
 * A statement is named by its file's path in the tree without ".sql", such as "query/sql/list-links",
 * and is compiled into the program as a GResource under /lifestream/. */
#pragma once

#include <glib.h>
#include <libpq-fe.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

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

/* The text form of an array of @count strings. */
char *ls_db_array(const char *const *strings, size_t count);

typedef enum {
    LS_DB_READ_ONLY, /* also refuses a schema that this release does not know */
    LS_DB_WRITER,
} LsDbRole;

LsDb *ls_db_new(LsDbRole role);
void ls_db_free(LsDb *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsDb, ls_db_free)

/* Fails with LS_ERROR_INVALID if the data is to blame, and otherwise with LS_ERROR_TRANSIENT. The result
 * is binary: read it with the functions below. */
PGresult *ls_db_run(LsDb *db, const char *statement, LsParams params, GError **error);

/* The same, for a statement whose rows nobody reads. */
bool ls_db_do(LsDb *db, const char *statement, LsParams params, GError **error);

/* Null reads as NULL, 0, false, LS_TIME_NONE and an empty array. Select a uuid or jsonb as ::text. */
const char *ls_db_text(const PGresult *result, int row, int column);
gint64 ls_db_int(const PGresult *result, int row, int column);
bool ls_db_bool(const PGresult *result, int row, int column);
gint64 ls_db_time(const PGresult *result, int row, int column);
char **ls_db_strings(const PGresult *result, int row, int column);
