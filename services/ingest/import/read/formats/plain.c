/* Any other CSV or JSON whose records have a url, our own CSV among them. */
#include "services/ingest/import/read/record.h"

#define KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *first_key(const json_t *record, const char *const *keys)
{
    while (keys[1] && !json_object_get(record, *keys))
        keys++;
    return *keys;
}

/* An apostrophe keeps a spreadsheet from taking a cell for a formula, and is no part of the text. */
static void remove_guards(json_t *record)
{
    const char *key;
    json_t *cell;
    json_object_foreach (record, key, cell) {
        const char *text = json_string_value(cell);
        const char *first = text[0] == '\'' ? ls_skip_space(text + 1, text + strlen(text)) : "";
        if (*first && strchr("=+-@'", *first))
            json_string_set_nocheck(cell, text + 1);
    }
}

static void read_json(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, first_key(record, KEYS("title", "name")));
    row->note = ls_record_text(record, first_key(record, KEYS("note", "notes", "comment")));
    row->description = ls_record_text(record, first_key(record, KEYS("description", "excerpt")));
    ls_record_date(
        record, first_key(record, KEYS("saved_at", "created_at", "created", "date_added", "added", "date")),
        row);
    ls_record_names(record, first_key(record, KEYS("tags", "tag_names", "labels")), ",|", row->tags);
    ls_import_add_names(row->folders, ls_json_text(record, "folder"), "/");
    row->read = ls_record_flag(record, "read");
    row->archived = ls_record_flag(record, first_key(record, KEYS("archived", "is_archived")));
    row->pinned =
        ls_record_flag(record, first_key(record, KEYS("pinned", "favorite", "favourite", "starred")));
    row->visibility = ls_import_visibility(ls_json_text(record, "visibility"));

    size_t i;
    const json_t *highlight;
    json_array_foreach (json_object_get(record, "highlights"), i, highlight)
        ls_import_annotate(row, ls_json_text(highlight, "quote"), ls_json_text(highlight, "note"), NULL);
}

static void read_csv(json_t *record, LsImportRow *row, const LsSource *source)
{
    remove_guards(record);
    read_json(record, row, source);
}

const LsRecordFormat ls_format_plain_csv = { "csv", { "url" }, read_csv };
const LsRecordFormat ls_format_plain_json = { "json", { "url" }, read_json };
