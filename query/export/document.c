#include "query/export/document.h"

#include "common/text.h"
#include "query/export/commonmark.h"
#include "query/export/format.h"
#include "query/pictures.h"

#include <string.h>

static const char *const front_matter[] = {
    "title",       "url",           "saved_at", "tags",      "read",      "archived", "pinned",
    "description", "summary_short", "author",   "published", "site_name", "language", "file_name",
};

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

typedef void (*AppendLine)(GString *out, const char *text);

static void append_paragraphs(GString *out, const char *text, const char *marker, AppendLine append_line)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;
        append_line(g_string_append(g_string_append_c(out, '\n'), marker), *line);
        g_string_append_c(out, '\n');
    }
}

static void append_section(GString *out, const char *heading, const char *text, AppendLine append_line)
{
    if (*text)
        append_paragraphs(g_string_append(out, heading), text, "", append_line);
}

static void append_highlights(GString *out, const json_t *annotations)
{
    size_t i;
    const json_t *annotation;
    json_array_foreach (annotations, i, annotation) {
        g_string_append(out, i == 0 ? "\n## Highlights\n" : "");
        append_paragraphs(out, ls_export_text(annotation, "quote"), "> ", ls_commonmark_append_text);
        append_paragraphs(out, ls_export_text(annotation, "note"), "", ls_commonmark_append_typed);
    }
}

typedef struct {
    json_t *kept;
    json_t *used;
} Pictures;

static char *place_picture(const char *address, void *data)
{
    Pictures *pictures = data;
    json_t *file = json_object_get(pictures->kept, address);
    if (!file)
        return NULL;
    json_array_append(pictures->used, file);
    return ls_export_file_path(file);
}

static void append_upload(GString *out, const json_t *entry, json_t *files)
{
    json_t *file = ls_export_upload(entry);
    if (!file)
        return;
    json_array_append(files, file);
    g_autofree char *path = ls_export_file_path(file);
    g_string_append(out, g_str_has_prefix(ls_export_text(file, "media_type"), "image/") ? "\n![" : "\n[");
    ls_commonmark_append_text(out, ls_export_text(entry, "file_name"));
    g_string_append_printf(out, "](%s)\n", path);
}

static void append_text(GString *out, const json_t *entry, json_t *files)
{
    const char *copy = ls_export_text(entry, "reading_html");
    g_autoptr(json_t) kept = ls_entry_pictures(entry);
    if (*copy)
        ls_commonmark_append_html(g_string_append(out, "\n## Text\n\n"), copy, place_picture,
                                  &(Pictures){ kept, files });
    else
        append_section(out, "\n## Text\n", ls_export_text(entry, "text_content"), ls_commonmark_append_text);
}

GString *ls_document_new(const json_t *entry, json_t *files)
{
    GString *out = g_string_new(NULL);
    append_front_matter(out, entry);
    /* A note is Markdown already, and comes first, as it was typed. */
    bool is_note = g_str_equal(ls_export_text(entry, "kind"), "note");
    if (is_note)
        g_string_append(g_string_append_c(out, '\n'), ls_export_text(entry, "text_content"));
    else
        ls_commonmark_append_text(g_string_append(out, "\n# "), ls_export_title(entry));
    if (out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
    append_upload(out, entry, files);
    append_section(out, "\n## Note\n", ls_export_text(entry, "note"), ls_commonmark_append_typed);
    if (!is_note)
        append_section(out, "\n## Summary\n", ls_export_text(entry, "summary_long"),
                       ls_commonmark_append_text);
    append_highlights(out, json_object_get(entry, "annotations"));
    if (!is_note)
        append_text(out, entry, files);
    return out;
}
