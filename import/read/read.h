/* The bytes of an export in, rows out. No file, network, stream or database. */
#pragma once

#include "import/read/row.h"

/* Takes @row, which has a url or else a refusal. Its text is UTF-8, but for what a refused row holds.
 * Returns false to stop the reading. */
typedef bool (*LsImportRowHandler)(LsImportRow *row, void *data);

/* Knows the format by the content, and looks inside a ZIP. @encoding is iconv's name for that of the text,
 * or NULL for the one that the text declares, else UTF-8. It fails only before the first row: a later fault
 * is a row with a refusal. */
bool ls_import_read(const char *start, size_t length, const char *encoding, LsImportRowHandler handle,
                    void *data, GError **error);
