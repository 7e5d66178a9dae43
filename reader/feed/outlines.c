/* OPML: a list of subscriptions, in folders. */
#include "common/text.h"
#include "reader/feed/answer.h"
#include "reader/feed/parse.h"
#include "reader/feed/values.h"
#include "reader/feed/xml.h"

#include <string.h>

typedef struct {
    GVariantBuilder feeds;
    guint count;
    const char *counted; /* how far lines have been counted */
    guint line;
} Listing;

static char *name_of(const LsXml *outline)
{
    /* A reader that lets you rename a feed keeps your name in `text`. */
    g_autofree char *name = ls_xml_attribute(outline, "text");
    if (!name)
        name = ls_xml_attribute(outline, "title");
    return ls_feed_loose_line(name, LS_SYNDICATION_MAX_LINE);
}

/* NULL for a folder, a note or a plain link. */
static char *feed_of(const LsXml *outline)
{
    char *url = ls_xml_attribute(outline, "xmlUrl");
    g_autofree char *type = ls_xml_attribute(outline, "type");
    if (url || !type || (g_ascii_strcasecmp(type, "rss") != 0 && g_ascii_strcasecmp(type, "atom") != 0))
        return url;
    url = ls_xml_attribute(outline, "url");
    return url || outline->descendants > 0 ? url : g_strdup("");
}

static GVariant *tags_of(const LsXml *outline, const char *folder)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func(g_free);
    if (folder)
        g_ptr_array_add(tags, g_strdup(folder));
    g_autofree char *category = ls_xml_attribute(outline, "category");
    g_auto(GStrv) paths = g_strsplit(ls_text_or(category, ""), ",", -1);
    /* One too many, for the parent to refuse. */
    for (char **path = paths; *path && tags->len <= LS_OPML_MAX_TAGS; path++) {
        char *tag = ls_feed_line(*path + strspn(*path, " /"), LS_SYNDICATION_MAX_LINE);
        if (tag)
            g_ptr_array_add(tags, tag);
    }
    return g_variant_new_strv((const char *const *)tags->pdata, tags->len);
}

static void add_feed(Listing *listing, const LsXml *outline, const char *written, const char *folder)
{
    for (; listing->counted < outline->name.start; listing->counted++)
        listing->line += *listing->counted == '\n';
    g_autofree char *url = ls_feed_subscription(NULL, written);
    g_autofree char *title = name_of(outline);
    g_autofree char *site = ls_xml_attribute(outline, "htmlUrl");
    g_autofree char *site_url = ls_feed_address(NULL, site);
    g_variant_builder_add(&listing->feeds, "(usss@as)", listing->line, ls_text_or(url, written),
                          ls_text_or(title, ""), ls_text_or(site_url, ""), tags_of(outline, folder));
}

/* The parser bounds the depth. */
static void read_outlines(Listing *listing, const LsXml *parent,
                          const char *folder) // NOLINT(misc-no-recursion)
{
    for (const LsXml *child = parent + 1; child < ls_xml_after(parent); child = ls_xml_after(child)) {
        g_autofree char *url = feed_of(child);
        if (url && ++listing->count <= LS_OPML_MAX_LISTED)
            add_feed(listing, child, url, folder);
        g_autofree char *name = url ? NULL : name_of(child);
        g_autofree char *path = folder && name ? g_strconcat(folder, "/", name, NULL) : g_strdup(name);
        g_autofree char *inner = ls_feed_line(path, LS_SYNDICATION_MAX_LINE);
        read_outlines(listing, child, inner ? inner : folder);
    }
}

/* Returns NULL, or what is wrong. */
static const char *read_list(Listing *listing, GBytes *decoded)
{
    size_t length;
    const char *bytes = g_bytes_get_data(decoded, &length);
    if (length == 0)
        return "the file is empty";
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    g_autoptr(GArray) elements = ls_xml_parse(text);
    const LsXml *document = &g_array_index(elements, LsXml, 0), *root = document;
    while (root < ls_xml_after(document) && !ls_xml_is(root, "opml"))
        root++;
    if (root == ls_xml_after(document))
        return "this is not an OPML file";
    if (!g_utf8_validate_len(bytes, length, NULL))
        return "the file is not in the encoding that it declares: save it as UTF-8";
    if (root->cut)
        return "the file is cut short: it has no </opml>";
    listing->counted = text;
    read_outlines(listing, document, NULL);
    return listing->count > LS_OPML_MAX_LISTED
               ? "the file lists more than " G_STRINGIFY(LS_OPML_MAX_LISTED) " feeds"
               : NULL;
}

GBytes *ls_opml_parse(const LsDocument *document)
{
    g_autoptr(GBytes) decoded = ls_xml_decode(document);
    Listing listing = { .line = 1 };
    g_variant_builder_init(&listing.feeds, G_VARIANT_TYPE("a" LS_OPML_FEED));
    const char *problem = read_list(&listing, decoded);
    g_autoptr(GVariant) answer = g_variant_ref_sink(g_variant_new(LS_OPML_ANSWER, problem, &listing.feeds));
    return g_variant_get_data_as_bytes(answer);
}
