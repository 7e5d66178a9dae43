/* Linkwarden's backup.json. */
#include "import/read/folders.h"
#include "import/read/record.h"
#include "import/read/slice.h"

static GHashTable *find_pinned(const LsSource *source)
{
    GHashTable *urls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LsSpan rest = ls_slice_items(ls_slice_member(source->text, "pinnedLinks"));
    for (LsSpan object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) link = ls_slice_parse(object, (LsSpan){ 0 }, NULL);
        char *url = ls_record_text(link, "url");
        if (url)
            g_hash_table_add(urls, url);
    }
    return urls;
}

static LsImportRow *read_link(const json_t *link, GHashTable *pinned)
{
    LsImportRow *row = ls_import_row_new();
    row->url = ls_record_text(link, "url");
    row->title = ls_record_text(link, "name");
    row->note = ls_record_text(link, "description");
    row->pinned = row->url && g_hash_table_contains(pinned, row->url);
    ls_record_date(link, ls_json_text(link, "importDate") ? "importDate" : "createdAt", row);
    ls_record_names(link, "tags", ",", row->tags);
    return row;
}

static void name_what_is_left_out(LsSource *source, LsSpan rest)
{
    for (LsSpan object; ls_slice_next(&rest, &object);) {
        g_autoptr(json_t) collection = ls_slice_parse(object, ls_slice_member(object, "links"), NULL);
        if (ls_record_holds_data(json_object_get(collection, "description")))
            ls_source_leave_out(source, "collection_descriptions", ls_json_text(collection, "name"));
        size_t i;
        const json_t *feed;
        json_array_foreach (json_object_get(collection, "rssSubscriptions"), i, feed)
            ls_source_leave_out(source, "feeds", ls_json_text(feed, "url"));
    }
}

static void read_collection(LsSource *source, LsSpan object, const json_t *folders, GHashTable *pinned)
{
    LsSpan links = ls_slice_member(object, "links");
    g_autoptr(json_t) collection = ls_slice_record(source, object, links);
    g_autofree char *id = ls_record_name(collection, "id");
    const char *visibility = ls_record_flag(collection, "isPublic") ? "public" : NULL;
    for (LsSpan rest = ls_slice_items(links), item; !source->stopped && ls_slice_next(&rest, &item);) {
        g_autoptr(json_t) link = ls_slice_record(source, item, (LsSpan){ 0 });
        if (!link)
            continue;
        LsImportRow *row = read_link(link, pinned);
        ls_record_leave_out(
            source, link,
            LS_KEYS("url", "name", "description", "importDate", "createdAt", "tags", "collectionId"));
        ls_folders_add_path(folders, id, row->folders);
        /* It is where a link goes that was put in no collection. */
        if (row->folders->len > 0 && g_str_equal(row->folders->pdata[0], "Unorganized"))
            g_ptr_array_remove_index(row->folders, 0);
        row->visibility = visibility;
        ls_source_emit(source, row, item.start);
    }
}

bool ls_read_linkwarden(LsSource *source)
{
    LsSpan collections = ls_slice_member(source->text, "collections");
    LsSpan rest = ls_slice_items(collections);
    if (rest.length == 0)
        return false;
    source->format = "linkwarden-json";
    g_autoptr(json_t) folders = ls_folders_read(collections, "links");
    g_autoptr(GHashTable) pinned = find_pinned(source);
    name_what_is_left_out(source, rest);
    for (LsSpan object; !source->stopped && ls_slice_next(&rest, &object);)
        read_collection(source, object, folders, pinned);
    return true;
}
