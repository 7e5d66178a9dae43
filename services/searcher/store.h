/* One SQLite file. The first failure is remembered and makes all that follows do nothing, so callers check
 * once, after a whole step. */
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>

typedef struct {
    sqlite3 *db;
    GHashTable *statements; /* by the address of their text */
    char *failure;
    bool is_damaged; /* the failure is the file's fault, and not the disk's */
} LsStore;

LsStore *ls_store_open(const char *path);

/* Rolls back what was not committed. */
void ls_store_close(LsStore *store);

/* Runs statements that take no values. */
void ls_store_run(LsStore *store, const char *sql);

/* @sql is a constant. NULL after a failure, which SQLite's functions for binding take too. */
sqlite3_stmt *ls_store_prepare(LsStore *store, const char *sql);

/* True for each row. After the last, @statement is ready for new values. */
bool ls_store_step(LsStore *store, sqlite3_stmt *statement);

void ls_store_check(LsStore *store, int status);

/* Facts about the index itself. An absent one reads as NULL. */
char *ls_store_get(LsStore *store, const char *name);
gint64 ls_store_get_number(LsStore *store, const char *name);
void ls_store_set(LsStore *store, const char *name, const char *value);
void ls_store_set_number(LsStore *store, const char *name, gint64 value);
