/* A checksum at the end of each page of an SQLite file. SQLite notices damage to its own structure, but not
 * to the lists of words inside it, and a search would then quietly miss things. */
#pragma once

#define LS_PAGE_BYTES 8192
#define LS_CHECKSUM_BYTES 8

/* The name of the file system for sqlite3_open_v2(). Reading a damaged page fails with SQLITE_IOERR_DATA. */
const char *ls_checksums_vfs(void);
