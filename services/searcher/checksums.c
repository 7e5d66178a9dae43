#include "services/searcher/checksums.h"

#include <glib.h>
#include <sqlite3.h>
#include <string.h>
#include <xxhash.h>

#define CONTENT_BYTES (LS_PAGE_BYTES - LS_CHECKSUM_BYTES)

static sqlite3_vfs *plain_vfs;
static const sqlite3_io_methods *plain;
static sqlite3_io_methods checking;

static int read_page(sqlite3_file *file, void *page, int length, sqlite3_int64 offset)
{
    int status = plain->xRead(file, page, length, offset);
    if (status != SQLITE_OK || length != LS_PAGE_BYTES)
        return status;
    XXH64_hash_t sum = XXH3_64bits_withSeed(page, CONTENT_BYTES, (XXH64_hash_t)offset);
    return memcmp(&sum, (char *)page + CONTENT_BYTES, sizeof sum) == 0 ? SQLITE_OK : SQLITE_IOERR_DATA;
}

static int write_page(sqlite3_file *file, const void *page, int length, sqlite3_int64 offset)
{
    if (length != LS_PAGE_BYTES)
        return SQLITE_CORRUPT;
    char summed[LS_PAGE_BYTES];
    XXH64_hash_t sum = XXH3_64bits_withSeed(page, CONTENT_BYTES, (XXH64_hash_t)offset);
    memcpy(mempcpy(summed, page, CONTENT_BYTES), &sum, sizeof sum);
    return plain->xWrite(file, summed, length, offset);
}

/* The write-ahead log has checksums of its own. */
static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *granted)
{
    int status = plain_vfs->xOpen(plain_vfs, name, file, flags, granted);
    if (status == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB)) {
        plain = file->pMethods;
        checking = *plain;
        checking.xRead = read_page;
        checking.xWrite = write_page;
        file->pMethods = &checking;
    }
    return status;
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
