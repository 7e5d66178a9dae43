/* RSS, RDF and Atom are read as one, since feeds borrow each other's elements. */
#include "reader/feed/formats.h"
#include "reader/feed/values.h"
#include "reader/feed/xml.h"

#include <string.h>

static bool says(const LsXml *element, const char *attribute, const char *value)
{
    g_autofree char *found = ls_xml_attribute(element, attribute);
    return found && g_ascii_strcasecmp(found, value) == 0;
}

static char *base_within(const LsXml *element, const char *outer)
{
    g_autofree char *declared = ls_xml_attribute(element, "xml:base");
    char *base = ls_feed_address(outer, declared);
    return base ? base : g_strdup(outer);
}

static char *address_in(const LsXml *element, const char *attribute, const char *outer)
{
    g_autofree char *base = base_within(element, outer);
    g_autofree char *reference = ls_xml_attribute(element, attribute);
    if (!reference)
        reference = ls_xml_text(element);
    return ls_feed_address(base, reference);
}

/* Of several links with that relation, the first that leads to a page. */
static char *link_of(const LsXml *parent, const char *relation, const char *base)
{
    g_autofree char *other = NULL;
    for (const LsXml *link = parent + 1; link < ls_xml_after(parent); link = ls_xml_after(link)) {
        if (!ls_xml_is(link, "link"))
            continue;
        g_autofree char *given = ls_xml_attribute(link, "rel");
        if (g_ascii_strcasecmp(given ? given : "alternate", relation) != 0)
            continue;
        g_autofree char *type = ls_xml_attribute(link, "type");
        bool is_page = !type || strstr(type, "html");
        g_autofree char *url = is_page || !other ? address_in(link, "href", base) : NULL;
        if (url && is_page)
            return g_steal_pointer(&url);
        if (!other)
            other = g_steal_pointer(&url);
    }
    return g_steal_pointer(&other);
}

typedef char *(*LineFunc)(const char *text, size_t limit);

/* @untyped reads a text that does not say what it is. */
static char *line_of(const LsXml *element, LineFunc untyped, size_t limit)
{
    if (says(element, "type", "xhtml")) {
        g_autofree char *markup = g_strndup(element->inner.start, element->inner.length);
        return ls_feed_html_line(markup, limit);
    }
    g_autofree char *text = ls_xml_text(element);
    return (says(element, "type", "text") ? ls_feed_line : untyped)(text, limit);
}

static char *first_line(const LsXml *parent, const char *const *names, LineFunc untyped, size_t limit)
{
    char *line = NULL;
    for (; !line && *names; names++)
        line = line_of(ls_xml_child(parent, *names), untyped, limit);
    return line;
}

static char *title_of(const LsXml *parent)
{
    static const char *const names[] = { "title", "dc:title", "itunes:title", "media:title", NULL };
    return first_line(parent, names, ls_feed_loose_line, LS_SYNDICATION_MAX_LINE);
}

static char *summary_of(const LsXml *item)
{
    static const char *const names[] = { "description",    "summary",        "content:encoded",   "content",
                                         "dc:description", "itunes:summary", "media:description", NULL };
    char *summary = first_line(item, names, ls_feed_html_line, LS_SYNDICATION_MAX_SUMMARY);
    return summary ? summary
                   : first_line(ls_xml_child(item, "media:group"), names, ls_feed_line,
                                LS_SYNDICATION_MAX_SUMMARY);
}

static char *author_of(const LsXml *parent)
{
    static const char *const names[] = { "dc:creator", "author", "itunes:author", NULL };
    const LsXml *person = ls_xml_child(parent, "author");
    if (person && person->descendants > 0)
        return line_of(ls_xml_child(person, "name"), ls_feed_loose_line, LS_SYNDICATION_MAX_LINE);
    g_autofree char *author = first_line(parent, names, ls_feed_loose_line, LS_SYNDICATION_MAX_LINE);
    /* RSS asks for "address (Name)". */
    const char *bracket = author ? strstr(author, " (") : NULL;
    if (bracket && memchr(author, '@', bracket - author) && g_str_has_suffix(bracket, ")"))
        return g_strndup(bracket + 2, strlen(bracket) - 3);
    return g_steal_pointer(&author);
}

static gint64 time_of(const LsXml *item)
{
    static const char *const names[] = { "pubDate", "published", "issued",       "dc:date",
                                         "updated", "modified",  "atom:updated", "a10:updated" };
    gint64 time = LS_TIME_NONE;
    for (size_t i = 0; time == LS_TIME_NONE && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *text = ls_xml_text(ls_xml_child(item, names[i]));
        time = ls_feed_time(text);
    }
    return time;
}

static void read_item(const LsXml *element, const char *outer_base, const char *feed_author, LsFound *found)
{
    g_autofree char *base = base_within(element, outer_base);
    const LsXml *id = ls_xml_child(element, ls_xml_is(element, "entry") ? "id" : "guid");
    LsFoundItem item = {
        .id = id ? ls_xml_text(id) : ls_xml_attribute(element, "rdf:about"),
        .url = link_of(element, "alternate", base),
        .media_url = address_in(ls_xml_child(element, "enclosure"), "url", base),
        .title = title_of(element),
        .summary = summary_of(element),
        .author = author_of(element),
        .published = time_of(element),
    };
    if (!item.url && !says(id, "isPermaLink", "false"))
        item.url = ls_feed_address(NULL, item.id);
    if (!item.media_url)
        item.media_url = link_of(element, "enclosure", base);
    if (!item.author)
        item.author = g_strdup(feed_author);
    ls_found_add(found, item);
}

static const LsXml *channel_in(const LsXml *root)
{
    for (const LsXml *child = root + 1; child < ls_xml_after(root); child = ls_xml_after(child))
        if (ls_xml_is(child, "channel"))
            return child;
    return NULL;
}

/* A server's warnings may come first, but what stands within a page is only an example or a picture's RDF. */
static const LsXml *find_root(const LsXml *document)
{
    for (const LsXml *element = document + 1; element < ls_xml_after(document); element++) {
        if (ls_xml_is(element, "html") || ls_xml_is(element, "body"))
            return NULL;
        if (ls_xml_is(element, "feed") || ls_xml_is(element, "rss") ||
            (ls_xml_is(element, "RDF") && channel_in(element)))
            return element;
    }
    return NULL;
}

bool ls_feed_read_xml(const char *text, LsFound *found)
{
    g_autoptr(GArray) elements = ls_xml_parse(text);
    const LsXml *root = find_root(&g_array_index(elements, LsXml, 0));
    if (!root)
        return false;
    const LsXml *channel = channel_in(root) ? channel_in(root) : root;
    found->title = title_of(channel);
    g_autofree char *served_base = base_within(root, found->base);
    ls_found_set_site(found, link_of(channel, "alternate", served_base));

    g_autofree char *root_base = base_within(root, found->base);
    g_autofree char *base = base_within(channel == root ? NULL : channel, root_base);
    g_autofree char *author = author_of(channel);
    /* RDF has its items beside the channel, and RSS within it. */
    for (const LsXml *element = root + 1; element < ls_xml_after(root);) {
        bool is_item = (ls_xml_is(element, "item") || ls_xml_is(element, "entry")) && !element->cut;
        if (is_item && ls_found_count(found))
            read_item(element, base, author, found);
        element = is_item ? ls_xml_after(element) : element + 1;
    }
    return true;
}
