/* Karakeep's JSON. */
#include "services/ingest/import/read/folders.h"
#include "services/ingest/import/read/record.h"
#include "services/ingest/import/read/slice.h"

#define MAX_LISTS 64 /* of one bookmark */

static LsImportRow *read_bookmark(const json_t *bookmark, const json_t *lists)
{
    LsImportRow *row = ls_import_row_new();
    const json_t *content = json_object_get(bookmark, "content");
    row->url = ls_record_text(content, "url");
    row->title = ls_record_text(bookmark, "title");
    row->note = ls_record_text(bookmark, "note");
    row->archived = ls_record_flag(bookmark, "archived");
    ls_record_date(bookmark, "createdAt", row);
    ls_record_names(bookmark, "tags", ",", row->tags);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    ls_record_names(bookmark, "lists", "", ids);
    for (guint i = 0; i < MIN(ids->len, MAX_LISTS); i++)
        ls_folders_add_path(lists, ids->pdata[i], row->folders);
    if (ls_record_is(content, "type", "text"))
        ls_import_refuse(row, "it is a text note, not a link");
    return row;
}

bool ls_read_karakeep(LsSource *source)
{
    LsSpan bookmarks = ls_slice_items(ls_slice_member(source->text, "bookmarks"));
    if (bookmarks.length == 0)
        return false;
    source->format = "karakeep-json";
    g_autoptr(json_t) lists = ls_folders_read(ls_slice_member(source->text, "lists"), "bookmarks");
    for (LsSpan object; !source->stopped && ls_slice_next(&bookmarks, &object);) {
        g_autoptr(json_t) bookmark = ls_slice_record(source, object, (LsSpan){ 0 });
        if (bookmark)
            ls_source_emit(source, read_bookmark(bookmark, lists), object.start);
    }
    return true;
}
