/* Karakeep's JSON. */
#include "common/text.h"
#include "import/read/folders.h"
#include "import/read/formats/karakeep-query.h"
#include "import/read/record.h"
#include "import/read/slice.h"
#include "subjects/tags/slug.h"

#define MAX_LISTS 64 /* of one bookmark */
#define MAX_SMART_LISTS 500

/* The tag that the list @id becomes. */
static char *path_of(const json_t *lists, const char *id)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    ls_folders_add_path(lists, id, names);
    g_ptr_array_add(names, NULL);
    return g_strjoinv("/", (char **)names->pdata);
}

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
    row->paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(ids->len, MAX_LISTS); i++) {
        g_autofree char *path = path_of(lists, ids->pdata[i]);
        ls_import_add_name(row->paths, path);
        ls_folders_add_path(lists, ids->pdata[i], row->folders);
    }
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

static void add_named(json_t *by_name, const char *name, json_t *meaning)
{
    if (!json_object_get(by_name, name))
        json_object_set_new(by_name, name, json_array());
    json_array_append_new(json_object_get(by_name, name), meaning);
}

static void leave_out_smart_list(LsSource *source, const char *name, const char *reason)
{
    g_autofree char *line = g_strdup_printf("%s (%s)", name, reason);
    ls_source_leave_out(source, "smart_lists", line);
}

static void add_search(LsSource *source, const json_t *list, const json_t *by_name)
{
    const char *name = ls_json_text(list, "name");
    g_auto(LsKarakeepQuery) query =
        ls_karakeep_translate(ls_text_or(ls_json_text(list, "query"), ""), by_name);
    if (!query.q) {
        leave_out_smart_list(source, name, query.problem);
        return;
    }
    if (query.names_favourites) {
        g_autofree char *line =
            g_strdup_printf("those of %s, since the export does not mark them: pin them again", name);
        ls_source_leave_out(source, "favourites", line);
    }
    source->searches = source->searches ? source->searches : json_array();
    json_array_append_new(source->searches,
                          json_pack("{s:s, s:s, s:s, s:s*, s:b}", "id",
                                    ls_text_or(ls_json_text(list, "id"), name), "name", name, "q", query.q,
                                    "parent", ls_json_text(list, "parentId"), "names_lists",
                                    query.names_lists));
}

/* A smart list may name any other, so all are read before one is translated. */
static void read_lists(LsSource *source, LsSpan listed, const json_t *lists)
{
    g_autoptr(json_t) by_name = json_object();
    g_autoptr(json_t) smart = json_array();
    for (LsSpan rest = ls_slice_items(listed), object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) list = ls_slice_parse(object, (LsSpan){ 0 }, NULL);
        const char *name = ls_json_text(list, "name");
        if (!name)
            continue;
        if (!ls_record_is(list, "type", "smart")) {
            g_autofree char *id = ls_record_name(list, "id");
            g_autofree char *tag = path_of(lists, id);
            tag[ls_text_fit(tag, LS_TAG_MAX_BYTES)] = '\0';
            add_named(by_name, name, json_pack("{s:s}", "tag", tag));
        } else if (json_array_size(smart) < MAX_SMART_LISTS) {
            add_named(by_name, name,
                      json_pack("{s:s}", "query", ls_text_or(ls_json_text(list, "query"), "")));
            json_array_append(smart, list);
        } else {
            leave_out_smart_list(source, name, "there are too many");
        }
        if (ls_record_holds_data(json_object_get(list, "description")))
            ls_source_leave_out(source, "list_descriptions", name);
        if (ls_record_holds_data(json_object_get(list, "icon")))
            ls_source_leave_out(source, "list_icons", name);
    }
    for (size_t i = 0; i < json_array_size(smart); i++)
        add_search(source, json_array_get(smart, i), by_name);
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
    read_lists(source, listed, lists);
    for (LsSpan object; !source->stopped && ls_slice_next(&bookmarks, &object);) {
        g_autoptr(json_t) bookmark = ls_slice_record(source, object, (LsSpan){ 0 });
        if (!bookmark)
            continue;
        ls_record_leave_out(source, bookmark,
                            LS_KEYS("content", "title", "note", "archived", "createdAt", "tags", "lists"));
        ls_source_emit(source, read_bookmark(bookmark, lists), object.start);
    }
    /* Only a row can carry them. */
    if (source->searches)
        ls_source_refuse(source, "it has lists, but no bookmarks", listed.start);
    return true;
}
