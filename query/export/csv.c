/* CSV for a spreadsheet: the byte order mark tells Excel that it is UTF-8, and no cell can be a formula. */
#include "common/text.h"
#include "query/export/format.h"

#include <string.h>

static const char *const columns[] = {
    "url",    "title",      "tags",          "note",   "description", "saved_at",  "read",   "archived",
    "pinned", "visibility", "summary_short", "author", "published",   "site_name", "status", "kind",
};

static void append_cell(GString *out, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    g_string_append(out, first && strchr("=+-@'", first) ? "\"'" : "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        g_string_append_c(g_string_append_len(out, text, quote + 1 - text), '"');
    g_string_append_c(g_string_append(out, text), '"');
}

/* Joined by commas, unless a reader could not tell them apart again. */
static void append_tags(GString *out, const json_t *tags)
{
    g_autoptr(GString) list = g_string_new(NULL);
    bool plain = true;
    for (size_t i = 0; i < json_array_size(tags); i++) {
        const char *tag = json_string_value(json_array_get(tags, i));
        plain &= !strpbrk(tag, ",|[");
        g_string_append(g_string_append(list, i > 0 ? ", " : ""), tag);
    }
    if (!plain)
        ls_json_append(g_string_truncate(list, 0), tags);
    append_cell(out, list->str);
}

static const char *after_column(size_t i)
{
    return i + 1 < G_N_ELEMENTS(columns) ? "," : "\r\n";
}

static void begin(LsExport *export)
{
    g_string_append(export->out, LS_BOM);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        g_string_append(g_string_append(export->out, columns[i]), after_column(i));
}

static void write_entry(LsExport *export, json_t *entry)
{
    /* Whoever imports the file would take the address of a note or a file for a link's. */
    if (!g_str_equal(ls_export_text(entry, "kind"), "link"))
        json_object_del(entry, "url");
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        const json_t *value = json_object_get(entry, columns[i]);
        if (json_is_array(value))
            append_tags(export->out, value);
        else if (json_is_boolean(value))
            g_string_append(export->out, json_is_true(value) ? "true" : "false");
        else if (json_string_length(value) > 0)
            append_cell(export->out, json_string_value(value));
        g_string_append(export->out, after_column(i));
    }
}

const LsExportFormat ls_export_csv = { "csv",          "text/csv; charset=utf-8",
                                       "csv",          .shares_entries = true,
                                       .begin = begin, .write = write_entry };
