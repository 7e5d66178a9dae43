/* Netscape bookmark HTML, with linkding's marks for notes and the archive. */
#include "query/export/format.h"

#include <string.h>

#define MARKUP "&<>\""

static void append_escaped(GString *out, const char *text, const char *special)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (!*text)
            return;
        const char *name = *text == '&'   ? "&amp;"
                           : *text == '<' ? "&lt;"
                           : *text == '>' ? "&gt;"
                           : *text == '"' ? "&quot;"
                                          : NULL;
        if (name)
            g_string_append(out, name);
        else
            g_string_append_printf(out, "&#%d;", *text);
        text++;
    }
}

static void begin(LsExport *export)
{
    g_string_append(export->out, "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n"
                                 "<META HTTP-EQUIV=\"Content-Type\" CONTENT=\"text/html; charset=UTF-8\">\n"
                                 "<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n<DL><p>\n");
}

static void append_tags(GString *out, const json_t *entry)
{
    const json_t *tags = json_object_get(entry, "tags");
    g_string_append(out, " TAGS=\"");
    for (size_t i = 0; i < json_array_size(tags); i++)
        append_escaped(g_string_append(out, i > 0 ? "," : ""), json_string_value(json_array_get(tags, i)),
                       MARKUP ",");
    if (ls_json_flag(entry, "archived"))
        g_string_append(g_string_append(out, json_array_size(tags) > 0 ? "," : ""),
                        "linkding:bookmarks.archived");
    g_string_append_c(out, '"');
}

static void append_remark(GString *out, const char *text)
{
    append_escaped(out, text, strstr(text, "linkding-notes]") ? MARKUP "[" : MARKUP);
}

static void append_note(GString *out, const char *description, const char *note)
{
    if (!*description && !*note)
        return;
    append_remark(g_string_append(out, "<DD>"), description);
    append_remark(g_string_append(out, *description ? "[linkding-notes]" : ""), note);
    g_string_append(out, *description ? "[/linkding-notes]\n" : "\n");
}

static void write_entry(LsExport *export, json_t *entry)
{
    GString *out = export->out;
    const char *visibility = ls_export_text(entry, "visibility");
    append_escaped(g_string_append(out, "<DT><A HREF=\""), ls_export_text(entry, "url"), MARKUP);
    g_string_append_printf(out,
                           "\" ADD_DATE=\"%" G_GINT64_FORMAT "\" LAST_MODIFIED=\"%" G_GINT64_FORMAT
                           "\" PRIVATE=\"%d\" TOREAD=\"%d\"%s%s",
                           ls_export_time(entry, "saved_at"), ls_export_time(entry, "modified_at"),
                           !g_str_equal(visibility, "public"), !ls_json_flag(entry, "read"),
                           g_str_equal(visibility, "unlisted") ? " UNLISTED=\"1\"" : "",
                           ls_json_flag(entry, "pinned") ? " PINNED=\"1\"" : "");
    append_tags(out, entry);
    append_escaped(g_string_append_c(out, '>'), ls_export_text(entry, "title"), MARKUP);
    g_string_append(out, "</A>\n");
    append_note(out, ls_export_text(entry, "description"), ls_export_text(entry, "note"));
}

static void end(LsExport *export)
{
    g_string_append(export->out, "</DL><p>\n");
}

const LsExportFormat ls_export_html = {
    "html",         "text/html; charset=utf-8", "html",     .links_only = true, .shares_entries = true,
    .begin = begin, .write = write_entry,       .end = end,
};
