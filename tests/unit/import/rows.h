#pragma once

#include "import/read/read.h"

static inline bool keep_row(LsImportRow *row, void *rows)
{
    g_assert_true(row->url || row->kind != LS_ENTRY_LINK || row->refusal);
    g_assert_true(row->refusal || !row->title || g_utf8_validate(row->title, -1, NULL));
    g_ptr_array_add(rows, row);
    return true;
}

/* NULL if the file is refused. It is read from a copy with nothing after it, for the sanitizer's sake. */
static inline GPtrArray *read_rows(const char *bytes, size_t length)
{
    g_autofree char *exact = g_memdup2(bytes, length);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)ls_import_row_free);
    bool known = ls_import_read(exact, length, NULL, keep_row, rows, NULL);
    g_assert_true(known || rows->len == 0);
    return known ? g_steal_pointer(&rows) : NULL;
}
