/* A ZIP of Markdown files with YAML front matter, one for each entry. */
#include "common/text.h"
#include "query/export/commonmark.h"
#include "query/export/format.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

#define NAME_BYTES 80

static const char *const front_matter[] = {
    "title",       "url",           "saved_at", "tags",      "read",      "archived", "pinned",
    "description", "summary_short", "author",   "published", "site_name", "language", "file_name",
};

/* Letters and digits only, and then the id: unique, and fit for any file system. */
static char *file_name(const json_t *entry)
{
    const char *title = ls_text_or(ls_json_text(entry, "title"), ls_export_text(entry, "url"));
    GString *name = g_string_new(NULL);
    for (const char *at = title; *at && name->len < NAME_BYTES; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || (name->len > 0 && g_unichar_ismark(c)))
            g_string_append_unichar(name, c);
        else if (name->len > 0 && name->str[name->len - 1] != '-')
            g_string_append_c(name, '-');
    }
    if (name->len > 0 && name->str[name->len - 1] != '-')
        g_string_append_c(name, '-');
    g_string_append_printf(name, "%s.md", strchr(ls_export_text(entry, "subject_id"), ':') + 1);
    return g_string_free(g_string_prepend(name, "lifestream/"), FALSE);
}

/* JSON is YAML, but for the control characters, byte order marks and noncharacters that it lets through. */
static void append_value(GString *out, const json_t *value)
{
    g_autofree char *json = ls_json_dump(value);
    g_autofree char *line = ls_text_printable(json);
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == 0xFEFF || c == 0xFFFE || c == 0xFFFF)
            g_string_append_printf(out, "\\u%04X", c);
        else
            g_string_append_unichar(out, c);
    }
}

static void append_front_matter(GString *out, const json_t *entry)
{
    g_string_append(out, "---\n");
    for (size_t i = 0; i < G_N_ELEMENTS(front_matter); i++) {
        const json_t *value = json_object_get(entry, front_matter[i]);
        if (json_is_null(value) || (json_is_string(value) && json_string_length(value) == 0))
            continue;
        g_string_append_printf(out, "%s: ", front_matter[i]);
        append_value(out, value);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "---\n");
}

static void append_paragraphs(GString *out, const char *text, const char *marker)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;
        ls_commonmark_append_text(g_string_append(g_string_append_c(out, '\n'), marker), *line);
        g_string_append_c(out, '\n');
    }
}

static void append_section(GString *out, const char *heading, const char *text)
{
    if (*text)
        append_paragraphs(g_string_append(out, heading), text, "");
}

/* A note is Markdown already, and comes first, as it was typed. */
static void append_body(GString *out, const json_t *entry)
{
    bool is_note = g_str_equal(ls_export_text(entry, "kind"), "note");
    if (is_note)
        g_string_append(g_string_append_c(out, '\n'), ls_export_text(entry, "text_content"));
    else
        ls_commonmark_append_text(g_string_append(out, "\n# "),
                                  ls_text_or(ls_json_text(entry, "title"), ls_export_text(entry, "url")));
    if (out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
    append_section(out, "\n## Note\n", ls_export_text(entry, "note"));
    append_section(out, "\n## Summary\n", is_note ? "" : ls_export_text(entry, "summary_long"));
    size_t i;
    const json_t *annotation;
    json_array_foreach (json_object_get(entry, "annotations"), i, annotation) {
        g_string_append(out, i == 0 ? "\n## Highlights\n" : "");
        append_paragraphs(out, ls_export_text(annotation, "quote"), "> ");
        append_paragraphs(out, ls_export_text(annotation, "note"), "");
    }
    if (is_note)
        return;
    if (*ls_export_text(entry, "reading_html"))
        ls_commonmark_append_html(g_string_append(out, "\n## Text\n\n"),
                                  ls_export_text(entry, "reading_html"));
    else
        append_section(out, "\n## Text\n", ls_export_text(entry, "text_content"));
}

static la_ssize_t append_bytes(struct archive *zip, void *out, const void *bytes, size_t length)
{
    g_string_append_len(out, bytes, (gssize)length);
    return (la_ssize_t)length;
}

static void begin(LsExport *export)
{
    /* libarchive takes names in the thread's locale. */
    uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
    struct archive *zip = export->state = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "compression-level=1");
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open(zip, export->out, NULL, append_bytes, NULL);
}

static void write_entry(LsExport *export, json_t *entry)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_front_matter(text, entry);
    append_body(text, entry);
    g_autofree char *name = file_name(entry);
    struct archive_entry *file = archive_entry_new();
    archive_entry_set_pathname(file, name);
    archive_entry_set_mode(file, AE_IFREG | 0644);
    archive_entry_set_size(file, (la_int64_t)text->len);
    archive_entry_set_mtime(file, ls_export_time(entry, "saved_at"), 0);
    archive_write_header(export->state, file);
    archive_write_data(export->state, text->str, text->len);
    archive_entry_free(file);
}

static void end(LsExport *export)
{
    archive_write_free(export->state);
    locale_t used = uselocale(LC_GLOBAL_LOCALE);
    if (used != LC_GLOBAL_LOCALE)
        freelocale(used);
}

const LsExportFormat ls_export_markdown = {
    "markdown", "application/zip", "zip", .has_text = true, .begin = begin, .write = write_entry, .end = end,
};
