/* Raindrop's CSV. */
#include "import/read/record.h"

#define LABEL "Highlight:"

/* The layout of the cell is not documented, so each paragraph is kept as it stands, less its label. */
static void read_highlights(const json_t *record, LsImportRow *row)
{
    g_autofree char *text = ls_record_text(record, "highlights");
    if (text && !g_utf8_validate(text, -1, NULL)) {
        ls_import_refuse(row, LS_IMPORT_NOT_UTF8);
        return;
    }
    for (char *paragraph = text, *gap; paragraph; paragraph = gap ? gap + 2 : NULL) {
        if ((gap = strstr(paragraph, "\n\n")))
            *gap = '\0';
        size_t label = strncmp(paragraph, LABEL, strlen(LABEL)) == 0 ? strlen(LABEL) : 0;
        ls_import_annotate(row, paragraph + label, NULL, NULL);
    }
}

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    row->note = ls_record_text(record, "note");
    row->description = ls_record_text(record, json_object_get(record, "excerpt") ? "excerpt" : "description");
    row->pinned = ls_record_mark(record, "favorite", row);
    ls_record_date(record, "created", row);
    ls_record_names(record, "tags", ",", row->tags);
    if (!ls_record_is(record, "folder", "unsorted"))
        ls_import_add_names(row->folders, ls_json_text(record, "folder"), "/");
    read_highlights(record, row);
}

const LsRecordFormat ls_format_raindrop = { "raindrop-csv",
                                            { "url", "created", "cover" },
                                            read_record,
                                            LS_KEYS("url", "title", "note", "excerpt", "description",
                                                    "favorite", "created", "tags", "folder", "highlights") };
