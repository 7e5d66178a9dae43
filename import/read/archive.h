/* Packed exports, unpacked in memory and within limits. */
#pragma once

#include "extract/html/scan.h"

#define LS_ZIP_SIGNATURE "PK\3\4"
#define LS_MOZLZ4_SIGNATURE "mozLz40"
#define LS_IMPORT_MAX_UNPACKED ((size_t)256 << 20) /* of one file */

typedef struct LsArchive LsArchive;

/* Checks the whole of a ZIP, whose @bytes must outlast the result. */
LsArchive *ls_archive_open(LsSpan bytes, GError **error);
void ls_archive_free(LsArchive *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsArchive, ls_archive_free)

/* The paths of its files, in its own order. */
const GPtrArray *ls_archive_names(const LsArchive *archive);

/* A NUL follows the bytes. */
GBytes *ls_archive_read(LsArchive *archive, const char *name, GError **error);

/* Firefox's .jsonlz4. */
GBytes *ls_mozlz4_unpack(LsSpan bytes, GError **error);
