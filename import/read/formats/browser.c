/* The trees that browsers keep: Chrome's Bookmarks file and Firefox's backup. */
#include "import/read/record.h"
#include "import/read/slice.h"

/* Chrome counts its microseconds from 1601. */
#define CHROME_EPOCH (11644473600LL * G_USEC_PER_SEC)

static void read_chrome_link(const json_t *node, LsImportRow *row)
{
    row->url = ls_record_text(node, "url");
    row->title = ls_record_text(node, "name");
    g_autofree char *date = ls_record_text(node, "date_added");
    gint64 time = date ? g_ascii_strtoll(date, NULL, 10) : 0;
    if (time > CHROME_EPOCH && ls_time_in_range(time - CHROME_EPOCH))
        ls_import_set_time(row, time - CHROME_EPOCH);
}

static void read_firefox_link(const json_t *node, LsImportRow *row)
{
    row->url = ls_record_text(node, "uri");
    row->title = ls_record_text(node, "title");
    ls_record_date(node, "dateAdded", row);
    ls_record_names(node, "tags", ",", row->tags);
    size_t i;
    const json_t *annotation;
    json_array_foreach (json_object_get(node, "annos"), i, annotation)
        if (!row->note && ls_record_is(annotation, "name", "bookmarkProperties/description"))
            row->note = ls_record_text(annotation, "value");
}

/* @folders has a name, or NULL, for each level above. */
static void read_node(LsSource *source, LsSpan object, GPtrArray *folders)
{
    LsSpan children = ls_slice_member(object, "children");
    g_autoptr(json_t) node = ls_slice_record(source, object, children);
    bool is_chrome_link = ls_record_is(node, "type", "url");
    if (is_chrome_link || ls_record_is(node, "type", "text/x-moz-place")) {
        LsImportRow *row = ls_import_row_new();
        (is_chrome_link ? read_chrome_link : read_firefox_link)(node, row);
        ls_record_leave_out(
            source, node,
            LS_KEYS("type", "url", "uri", "name", "title", "date_added", "dateAdded", "tags", "annos"));
        for (guint i = 0; i < folders->len; i++)
            ls_import_add_name(row->folders, folders->pdata[i]);
        ls_source_emit(source, row, object.start);
    } else if (folders->len == LS_IMPORT_MAX_FOLDER_DEPTH) {
        ls_source_refuse(source,
                         "this folder lies more than " G_STRINGIFY(LS_IMPORT_MAX_FOLDER_DEPTH) " deep",
                         object.start);
    } else if (!ls_record_is(node, "root", "tagsFolder")) {
        g_ptr_array_add(folders, ls_record_name(node, json_object_get(node, "name") ? "name" : "title"));
        for (LsSpan rest = ls_slice_items(children), child; !source->stopped && ls_slice_next(&rest, &child);)
            read_node(source, child, folders);
        g_ptr_array_set_size(folders, (int)folders->len - 1);
    }
}

bool ls_read_browser_json(LsSource *source)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (ls_span_starts_with(ls_slice_member(source->text, "type"), "\"text")) {
        source->format = "firefox-json";
        read_node(source, source->text, folders);
        return true;
    }
    LsSpan roots = ls_slice_member(source->text, "roots");
    if (!ls_span_starts_with(roots, "{"))
        return false;
    source->format = "chrome-json";
    LsSpan rest = { roots.start + 1, roots.length - 1 };
    for (LsSpan value; ls_slice_next(&rest, &value);)
        if (ls_span_starts_with(value, "{"))
            read_node(source, value, folders);
    return true;
}
