/* Readeck's CSV, and the ZIP of a whole profile. That has a data.json, and for each bookmark a folder with an
 * info.json and, under container/, the article and its pictures. */
#include "common/text.h"
#include "import/read/record.h"
#include "import/read/slice.h"

/* The pictures are files in the ZIP, so their addresses would lead nowhere. */
static char *without_pictures(const char *html)
{
    g_autoptr(GRegex) picture = g_regex_new("<img\\s(?=[^<>]*\"(\\./)?_resources/)[^<>]*+>", 0, 0, NULL);
    return g_regex_replace_literal(picture, html, -1, 0, "", 0, NULL);
}

static void read_info(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "URL");
    row->title = ls_record_text(record, "Title");
    row->description = ls_record_text(record, "Description");
    ls_record_date(record, "Created", row);
    ls_record_names(record, "Labels", ",", row->tags);
    row->read = ls_json_int(record, "ReadProgress") >= 100;
    row->archived = ls_record_flag(record, "IsArchived");
    row->pinned = ls_record_flag(record, "IsMarked");

    size_t i;
    const json_t *annotation;
    json_array_foreach (json_object_get(record, "Annotations"), i, annotation)
        ls_import_annotate(row, ls_json_text(annotation, "text"), ls_json_text(annotation, "note"),
                           ls_json_text(annotation, "created"));

    const json_t *article = json_object_get(json_object_get(record, "Files"), "article");
    g_autofree char *path =
        g_strconcat("container/", ls_text_or(ls_json_text(article, "name"), "index.html"), NULL);
    g_autofree char *html = ls_source_attachment(source, path, row);
    row->html = html ? without_pictures(html) : NULL;
}

static void read_csv(json_t *record, LsImportRow *row, const LsSource *source)
{
    row->url = ls_record_text(record, "url");
    row->title = ls_record_text(record, "title");
    ls_record_date(record, "created", row);
    if (!ls_record_is(record, "labels", "null"))
        ls_record_names(record, "labels", ",", row->tags);
    row->archived = ls_record_mark(record, "is_archived", row);
    row->pinned = ls_record_mark(record, "is_marked", row);
}

const LsRecordFormat ls_format_readeck = { "readeck-zip",
                                           { "UID", "URL", "IsMarked" },
                                           read_info,
                                           LS_KEYS("URL", "Title", "Description", "Created", "Labels",
                                                   "ReadProgress", "IsArchived", "IsMarked", "Annotations",
                                                   "Files", "Text") };
const LsRecordFormat ls_format_readeck_csv = { "readeck-csv",
                                               { "url", "labels", "is_marked" },
                                               read_csv,
                                               LS_KEYS("url", "title", "created", "labels", "is_archived",
                                                       "is_marked") };

/* Unpacked and packed again, it lies a folder deeper. */
static const char *find_index(const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++)
        if (g_str_equal(names->pdata[i], "data.json") || g_str_has_suffix(names->pdata[i], "/data.json"))
            return names->pdata[i];
    return NULL;
}

bool ls_readeck_survey(LsSource *source)
{
    const GPtrArray *names = ls_archive_names(source->archive);
    const char *name = find_index(names);
    g_autoptr(GBytes) bytes = name ? ls_archive_read(source->archive, name, NULL) : NULL;
    if (!bytes)
        return false;
    LsSpan index = { g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) };
    if (ls_slice_member(ls_slice_member(index, "Info"), "ReadeckVersion").length == 0)
        return false;
    /* Its collections are saved searches. */
    LsSpan rest = ls_slice_items(ls_slice_member(index, "BookmarkCollections"));
    for (LsSpan object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) collection = ls_slice_parse(object, (LsSpan){ 0 }, NULL);
        ls_source_leave_out(source, "collections", ls_json_text(collection, "Name"));
    }
    for (guint i = 0; i < names->len; i++)
        if (strstr(names->pdata[i], "/container/_resources/"))
            ls_source_leave_out(source, "files", "pictures");
    return true;
}
