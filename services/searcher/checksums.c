#include "services/searcher/checksums.h"

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <string.h>
#include <xxhash.h>

#define CONTENT_BYTES (LS_PAGE_BYTES - LS_CHECKSUM_BYTES)
#define FRAME_HEADER_BYTES 24

static sqlite3_vfs *plain_vfs;
static sqlite3_io_methods plain;
static sqlite3_io_methods checking_database;
static sqlite3_io_methods checking_log;

/* A page is read alone, or with its header when the log is recovered. SQLite never sees the checksum, since
 * the log's own checksums are of pages without it. */
static int read_page(sqlite3_file *file, void *bytes, int length, sqlite3_int64 offset)
{
    int status = plain.xRead(file, bytes, length, offset);
    int header = length - LS_PAGE_BYTES;
    if ((header != 0 && header != FRAME_HEADER_BYTES) ||
        (status != SQLITE_OK && status != SQLITE_IOERR_SHORT_READ))
        return status;
    char *page = (char *)bytes + header;
    XXH64_hash_t sum = XXH3_64bits_withSeed(page, CONTENT_BYTES, (XXH64_hash_t)(offset + header));
    bool matches = memcmp(&sum, page + CONTENT_BYTES, sizeof sum) == 0;
    memset(page + CONTENT_BYTES, 0, LS_CHECKSUM_BYTES);
    return matches ? SQLITE_OK : SQLITE_IOERR_DATA;
}

static int write_page(sqlite3_file *file, const void *page, int length, sqlite3_int64 offset)
{
    if (length != LS_PAGE_BYTES)
        return SQLITE_CORRUPT;
    char summed[LS_PAGE_BYTES];
    XXH64_hash_t sum = XXH3_64bits_withSeed(page, CONTENT_BYTES, (XXH64_hash_t)offset);
    memcpy(mempcpy(summed, page, CONTENT_BYTES), &sum, sizeof sum);
    return plain.xWrite(file, summed, length, offset);
}

static int write_to_log(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset)
{
    return (length == LS_PAGE_BYTES ? write_page : plain.xWrite)(file, bytes, length, offset);
}

/* The write-ahead log needs them too: SQLite checks its own only after a crash. */
static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *granted)
{
    int status = plain_vfs->xOpen(plain_vfs, name, file, flags, granted);
    if (status != SQLITE_OK || !(flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)))
        return status;
    bool is_log = flags & SQLITE_OPEN_WAL;
    sqlite3_io_methods *checking = is_log ? &checking_log : &checking_database;
    plain = *checking = *file->pMethods; /* the two differ only in how they lock */
    checking->xRead = read_page;
    checking->xWrite = is_log ? write_to_log : write_page;
    file->pMethods = checking;
    return SQLITE_OK;
}

const char *ls_checksums_vfs(void)
{
    static sqlite3_vfs vfs;
    if (!plain_vfs) {
        plain_vfs = sqlite3_vfs_find(NULL);
        vfs = *plain_vfs;
        vfs.zName = "checksums";
        vfs.xOpen = open_file;
        sqlite3_vfs_register(&vfs, 0);
    }
    return vfs.zName;
}
