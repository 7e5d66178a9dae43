/* Omnivore's JSON. In its ZIP, each entry's article and highlights are files of their own. */
#include "import/read/record.h"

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
    row->read |= ls_json_number(record, "readingProgress") >= 100;
    row->skip_fetch = row->url && g_str_has_prefix(row->url, "https://omnivore.app/no_url");

    const char *slug = ls_json_text(record, "slug");
    if (!slug)
        return;
    g_autofree char *article_path = g_strdup_printf("content/%s.html", slug);
    g_autofree char *highlights_path = g_strdup_printf("highlights/%s.md", slug);
    row->html = ls_source_attachment(source, article_path, row);
    g_autofree char *highlights = ls_source_attachment(source, highlights_path, row);
    read_highlights(highlights, row);
}

const LsRecordFormat ls_format_omnivore = { "omnivore-json",
                                            { "slug", "savedAt" },
                                            read_record,
                                            LS_KEYS("url", "title", "description", "savedAt", "labels",
                                                    "state", "readingProgress", "slug") };
