/* What a file is read as, on one line. "!3" is a refusal of line 3, "?" a warning, and "-" what is left out.
 */
#pragma once

#include "tests/unit/import/rows.h"

static inline void describe_row(GString *out, const LsImportRow *row)
{
    if (row->refusal) {
        g_string_append_printf(out, "!%u", row->line);
        return;
    }
    g_string_append(out, row->url);
    if (row->title)
        g_string_append_printf(out, " '%s'", row->title);
    if (row->note)
        g_string_append_printf(out, " (%s)", row->note);
    for (guint i = 0; i < row->tags->len; i++)
        g_string_append_printf(out, " #%s", (char *)row->tags->pdata[i]);
    for (guint i = 0; i < row->folders->len; i++)
        g_string_append_printf(out, " /%s", (char *)row->folders->pdata[i]);
    if (row->saved_at != LS_TIME_NONE)
        g_string_append_printf(out, " %.16s", ls_time_format(row->saved_at).text);
    g_string_append_printf(out, "%s%s%s%s", row->read && !row->archived ? " read" : "",
                           row->archived ? " archived" : "", row->pinned ? " pinned" : "",
                           row->warning ? " ?" : "");
}

static inline void describe_left_out(GString *out, json_t *left_out)
{
    const char *kind;
    const json_t *names;
    json_object_foreach (left_out, kind, names)
        for (size_t i = 0; i < json_array_size(names); i++)
            g_string_append_printf(out, " -%s:%s", kind, json_string_value(json_array_get(names, i)));
}

static inline char *describe(const char *bytes, size_t length)
{
    g_autoptr(GPtrArray) rows = read_rows(bytes, length);
    GString *out = g_string_new(rows ? "" : "refused");
    for (guint i = 0; rows && i < rows->len; i++)
        describe_row(g_string_append(out, i > 0 ? "; " : ""), rows->pdata[i]);
    for (guint i = 0; rows && i < rows->len; i++)
        if (((LsImportRow *)rows->pdata[i])->left_out)
            describe_left_out(out, ((LsImportRow *)rows->pdata[i])->left_out);
    return g_string_free(out, FALSE);
}

#define EXPECT(file, expected)                                     \
    do {                                                           \
        g_autofree char *found = describe(file, sizeof(file) - 1); \
        g_assert_cmpstr(found, ==, expected);                      \
    } while (0)
