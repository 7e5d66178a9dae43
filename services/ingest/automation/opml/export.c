/* A feed is listed in a folder for each of its tags. Few readers heed OPML's `category`, and it cannot hold
 * a comma. */
#include "services/ingest/automation/opml/opml.h"

#include "query/xml.h"

static void write_feed(GString *out, const json_t *feed, const char *indent)
{
    const char *title = ls_json_text(feed, "title");
    ls_xml_append(out, "%s<outline type=\"rss\" text=\"%s\" title=\"%s\" xmlUrl=\"%s\"", indent, title, title,
                  ls_json_text(feed, "url"));
    if (ls_json_text(feed, "site_url"))
        ls_xml_append(out, " htmlUrl=\"%s\"", ls_json_text(feed, "site_url"));
    g_string_append(out, "/>\n");
}

static gboolean write_folder(void *tag, void *listed, void *out)
{
    const GPtrArray *feeds = listed;
    ls_xml_append(out, "    <outline text=\"%s\" title=\"%s\">\n", (char *)tag, (char *)tag);
    for (guint i = 0; i < feeds->len; i++)
        write_feed(out, feeds->pdata[i], "      ");
    g_string_append(out, "    </outline>\n");
    return false;
}

static int compare_names(const void *a, const void *b, void *unused)
{
    return g_strcmp0(a, b);
}

GString *ls_opml_from_feeds(json_t *feeds)
{
    ls_xml_fit_json(feeds);
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opml version=\"2.0\">\n"
                                "  <head><title>lifestream feeds</title></head>\n  <body>\n");
    g_autoptr(GTree) folders = g_tree_new_full(compare_names, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < json_array_size(feeds); i++) {
        json_t *feed = json_array_get(feeds, i);
        const json_t *tags = json_object_get(feed, "tags");
        if (json_array_size(tags) == 0)
            write_feed(out, feed, "    ");
        for (size_t j = 0; j < json_array_size(tags); j++) {
            const char *tag = json_string_value(json_array_get(tags, j));
            if (!g_tree_lookup(folders, tag))
                g_tree_insert(folders, (char *)tag, g_ptr_array_new());
            g_ptr_array_add(g_tree_lookup(folders, tag), feed);
        }
    }
    g_tree_foreach(folders, write_folder, out);
    return g_string_append(out, "  </body>\n</opml>\n");
}
