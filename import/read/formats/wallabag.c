/* wallabag's JSON, of versions 1 and 2, and its CSV. */
#include "import/read/record.h"

/* What it stores in place of an article that it could not get. */
static bool is_apology(const char *html)
{
    return g_str_has_prefix(html, "wallabag can't retrieve contents") ||
           g_str_has_prefix(html, "[unable to retrieve full-text content]");
}

static void read_record(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    ls_record_date(record, "created_at", row);
    ls_record_names(record, "tags", ",", row->tags);
    ls_import_set_archived(row, ls_record_flag(record, "is_archived") || ls_record_flag(record, "is_read"));
    row->pinned = ls_record_flag(record, "is_starred") || ls_record_flag(record, "is_fav");
    /* There, it means that whoever has the address may read it. */
    row->visibility = ls_record_flag(record, "is_public") ? "unlisted" : NULL;
    row->html = ls_record_text(record, "content");
    if (row->html && is_apology(row->html))
        g_clear_pointer(&row->html, g_free);

    size_t i;
    const json_t *annotation;
    json_array_foreach (json_object_get(record, "annotations"), i, annotation)
        ls_import_annotate(row, ls_json_text(annotation, "quote"), ls_json_text(annotation, "text"),
                           ls_json_text(annotation, "created_at"));
}

static void read_csv(json_t *record, LsImportRow *row, const LsSource *source)
{
    read_record(record, row, source);
    ls_record_date(record, "creation_date", row);
    ls_import_settle_date(row, LS_DAY_FIRST);
}

static const char *const json_keys[] = { "url",         "title",   "created_at",  "tags",
                                         "is_archived", "is_read", "is_starred",  "is_fav",
                                         "is_public",   "content", "annotations", NULL };

const LsRecordFormat ls_format_wallabag_csv = { "wallabag-csv",
                                                { "url", "mime_type", "creation_date" },
                                                read_csv,
                                                LS_KEYS("url", "title", "content", "tags", "creation_date") };
const LsRecordFormat ls_format_wallabag = {
    "wallabag-json", { "url", "is_archived", "is_starred" }, read_record, json_keys
};
const LsRecordFormat ls_format_wallabag_1 = {
    "wallabag-json", { "url", "is_read", "is_fav" }, read_record, json_keys
};
