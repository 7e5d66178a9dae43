#include "services/searcher/store.h"

#include "common/db.h"
#include "services/searcher/checksums.h"

#define MOST_LOG_PAGES 1000

void ls_store_check(LsStore *store, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || store->failure)
        return;
    int family = status & 0xFF;
    store->failure =
        g_strdup(status == SQLITE_IOERR_DATA ? "a checksum does not match" : sqlite3_errstr(status));
    store->is_damaged = status == SQLITE_IOERR_DATA || status == SQLITE_IOERR_SHORT_READ ||
                        (family != SQLITE_FULL && family != SQLITE_IOERR && family != SQLITE_NOMEM);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

/* SQLite would leave a log in place after moving it into the file. If that were then cut short, its older
 * pages would hide the newer ones, and every checksum would match. */
static int empty_long_log(void *store, sqlite3 *db, const char *name, int pages)
{
    if (pages >= MOST_LOG_PAGES)
        ls_store_check(store, sqlite3_wal_checkpoint_v2(db, name, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL));
    return SQLITE_OK;
}

LsStore *ls_store_open(const char *path)
{
    LsStore *store = g_new0(LsStore, 1);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    ls_store_check(store, sqlite3_open_v2(path, &store->db,
                                          SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX |
                                              SQLITE_OPEN_EXRESCODE,
                                          ls_checksums_vfs()));
    if (!store->failure)
        ls_store_check(store, sqlite3_file_control(store->db, NULL, SQLITE_FCNTL_RESERVE_BYTES,
                                                   &(int){ LS_CHECKSUM_BYTES }));
    /* A power cut may lose the last commits, which the ledger then brings again. */
    ls_store_run(store, "pragma locking_mode = exclusive; pragma page_size = " G_STRINGIFY(LS_PAGE_BYTES));
    ls_store_run(store, "pragma auto_vacuum = incremental;"
                        "pragma journal_mode = wal; pragma synchronous = normal; pragma secure_delete = off;"
                        "pragma temp_store = memory; pragma cache_size = -32000;"
                        "create table if not exists facts (name text primary key, value text) without rowid");
    if (!store->failure)
        sqlite3_wal_hook(store->db, empty_long_log, store);
    return store;
}

void ls_store_close(LsStore *store)
{
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    g_free(store->failure);
    g_free(store);
}

void ls_store_run(LsStore *store, const char *sql)
{
    if (!store->failure)
        ls_store_check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

sqlite3_stmt *ls_store_prepare(LsStore *store, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, sql);
    if (!statement && !store->failure) {
        ls_store_check(store,
                       sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
        g_hash_table_insert(store->statements, (char *)sql, statement);
    }
    return store->failure ? NULL : statement;
}

bool ls_store_step(LsStore *store, sqlite3_stmt *statement)
{
    int status = store->failure ? SQLITE_DONE : sqlite3_step(statement);
    ls_store_check(store, status);
    if (status != SQLITE_ROW)
        sqlite3_reset(statement);
    return status == SQLITE_ROW;
}

char *ls_store_get(LsStore *store, const char *name)
{
    sqlite3_stmt *select = ls_store_prepare(store, "select value from facts where name = ?");
    sqlite3_bind_text(select, 1, name, -1, SQLITE_STATIC);
    char *value =
        ls_store_step(store, select) ? g_strdup((const char *)sqlite3_column_text(select, 0)) : NULL;
    sqlite3_reset(select);
    return value;
}

gint64 ls_store_get_number(LsStore *store, const char *name)
{
    g_autofree char *text = ls_store_get(store, name);
    return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

void ls_store_set(LsStore *store, const char *name, const char *value)
{
    sqlite3_stmt *insert = ls_store_prepare(store, "replace into facts values (?, ?)");
    sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(insert, 2, value, -1, SQLITE_STATIC);
    ls_store_step(store, insert);
}

void ls_store_set_number(LsStore *store, const char *name, gint64 value)
{
    ls_store_set(store, name, ls_db_number(value).text);
}
