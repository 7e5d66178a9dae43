/* Omnivore's JSON. In its ZIP, each entry's article and highlights are files of their own. */
#include "common/error.h"
#include "services/ingest/import/read/record.h"

static char *read_attachment(const LsSource *source, const char *folder, const char *slug, const char *suffix,
                             LsImportRow *row)
{
    const char *slash = strrchr(source->file, '/');
    g_autofree char *name = g_strdup_printf("%.*s%s/%s%s", slash ? (int)(slash + 1 - source->file) : 0,
                                            source->file, folder, slug, suffix);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ls_archive_read(source->archive, name, &error);
    if (!bytes && error->code != LS_ERROR_NOT_FOUND)
        ls_import_warn(row, "%s was left out: %s", name, error->message);
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return NULL;
    return g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* Markdown in which each quotation is followed by its note. */
static void read_highlights(char *text, LsImportRow *row)
{
    g_autoptr(GString) quote = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    bool quoting = false;
    for (char *line; (line = strsep(&text, "\n")); quoting = *line == '>') {
        if (*line == '>' && !quoting) {
            ls_import_annotate(row, quote->str, note->str, NULL);
            g_string_truncate(quote, 0);
            g_string_truncate(note, 0);
        }
        g_string_append_printf(*line == '>' ? quote : note, "%s\n",
                               *line == '>' ? line + 1 + (line[1] == ' ') : line);
    }
    ls_import_annotate(row, quote->str, note->str, NULL);
}

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    row->description = ls_record_text(record, "description");
    ls_record_date(record, "savedAt", row);
    ls_record_names(record, "labels", ",", row->tags);
    ls_import_set_archived(row, ls_record_is(record, "state", "archived"));
    row->read |= json_number_value(json_object_get(record, "readingProgress")) >= 100;
    row->skip_fetch = row->url && g_str_has_prefix(row->url, "https://omnivore.app/no_url");

    const char *slug = ls_json_text(record, "slug");
    if (!source->archive || !slug)
        return;
    row->html = read_attachment(source, "content", slug, ".html", row);
    g_autofree char *highlights = read_attachment(source, "highlights", slug, ".md", row);
    read_highlights(highlights, row);
}

const LsRecordFormat ls_format_omnivore = { "omnivore-json", { "slug", "savedAt" }, read_record };
