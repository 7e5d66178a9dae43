/* Karakeep's JSON. */
#include "import/read/folders.h"
#include "import/read/record.h"
#include "import/read/slice.h"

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
    if (ids->len > MAX_LISTS)
        ls_import_warn(row, "only the first %d lists were kept", MAX_LISTS);
    if (json_is_null(content) || ls_record_is(content, "type", "asset"))
        ls_import_refuse(row, "it is an uploaded picture or PDF, which Karakeep leaves out of its export");
    if (ls_record_is(content, "type", "text")) {
        row->kind = LS_ENTRY_NOTE;
        row->text = g_strdup(ls_json_text(content, "text"));
    }
    return row;
}

/* A smart list is a search, so the export does not say which bookmarks are in it. */
static void name_what_is_left_out(LsSource *source, LsSpan lists)
{
    for (LsSpan rest = ls_slice_items(lists), object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) list = ls_slice_parse(object, (LsSpan){ 0 }, NULL);
        const char *name = ls_json_text(list, "name");
        if (ls_record_is(list, "type", "smart")) {
            ls_source_leave_out(source, "smart_lists", name);
            continue;
        }
        if (ls_record_holds_data(json_object_get(list, "description")))
            ls_source_leave_out(source, "list_descriptions", name);
        if (ls_record_holds_data(json_object_get(list, "icon")))
            ls_source_leave_out(source, "list_icons", name);
    }
}

/* Other tools call their list "bookmarks" too, and give each a url. */
static bool is_karakeep(LsSpan bookmarks)
{
    LsSpan first;
    return bookmarks.length > 0 &&
           (!ls_slice_next(&bookmarks, &first) ||
            (ls_slice_member(first, "content").length > 0 && ls_slice_member(first, "url").length == 0));
}

bool ls_read_karakeep(LsSource *source)
{
    LsSpan bookmarks = ls_slice_items(ls_slice_member(source->text, "bookmarks"));
    if (!is_karakeep(bookmarks))
        return false;
    source->format = "karakeep-json";
    LsSpan listed = ls_slice_member(source->text, "lists");
    g_autoptr(json_t) lists = ls_folders_read(listed, "bookmarks");
    name_what_is_left_out(source, listed);
    for (LsSpan object; !source->stopped && ls_slice_next(&bookmarks, &object);) {
        g_autoptr(json_t) bookmark = ls_slice_record(source, object, (LsSpan){ 0 });
        if (!bookmark)
            continue;
        ls_record_leave_out(source, bookmark,
                            LS_KEYS("content", "title", "note", "archived", "createdAt", "tags", "lists"));
        ls_source_emit(source, read_bookmark(bookmark, lists), object.start);
    }
    return true;
}
