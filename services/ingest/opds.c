/* An OPDS 1.2 catalogue, from which an e-reader takes the library as books. */
#include "common/text.h"
#include "common/url.h"
#include "query/searches/searches.h"
#include "query/tags.h"
#include "query/xml.h"
#include "services/ingest/routes.h"
#include "services/ingest/routes/export.h"

#include <string.h>

#define NAVIGATION "application/atom+xml;profile=opds-catalog;kind=navigation"
#define ACQUISITION "application/atom+xml;profile=opds-catalog;kind=acquisition"
#define SEARCH_TEMPLATE "/opds/links?q={searchTerms}"
#define XML "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"

#define PAGE_LINKS 50
#define PAGE_TAGS 200

typedef struct {
    const char *title;
    const char *q;
    const char *tag;
} Shelf;

static const Shelf shelves[] = {
    { "Unread", "is:unread -is:archived" },
    { "Pinned", "is:pinned" },
    { "Everything" },
};

/* After @path come the names and values of parameters, and then NULL. A value may be NULL. */
G_GNUC_NULL_TERMINATED static char *address(const char *path, ...)
{
    GString *url = g_string_new(path);
    va_list arguments;
    va_start(arguments, path);
    for (const char *name; (name = va_arg(arguments, const char *));) {
        const char *value = va_arg(arguments, const char *);
        if (!value)
            continue;
        g_string_append_printf(url, "%c%s=", url->len == strlen(path) ? '?' : '&', name);
        g_string_append_uri_escaped(url, value, NULL, FALSE);
    }
    va_end(arguments);
    return g_string_free(url, FALSE);
}

static char *shelf_address(const char *path, const Shelf *shelf, const char *cursor)
{
    return address(path, "title", shelf->title, "q", shelf->q, "tag", shelf->tag, "cursor", cursor, NULL);
}

/* What a feed and an entry both have. */
static void append_identity(GString *out, const char *href, const char *title, const char *updated)
{
    g_autofree char *line = ls_text_printable(title);
    g_autofree char *fit = ls_xml_fit(line);
    ls_xml_append(out, "<id>urn:uuid:%s</id>\n<title>%s</title>\n<updated>%s</updated>\n",
                  ls_uuid_derive("catalogue", href, NULL).text, fit,
                  updated ? updated : ls_time_format(g_get_real_time()).text);
}

static GString *begin_feed(const char *self, const char *type, const char *title, const char *next)
{
    GString *out = g_string_new(XML "<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    append_identity(out, self, title, NULL);
    ls_xml_append(
        out,
        "<author><name>lifestream</name></author>\n<link rel=\"self\" href=\"%s\" type=\"%s\"/>\n"
        "<link rel=\"start\" href=\"/opds\" type=\"" NAVIGATION "\"/>\n"
        "<link rel=\"search\" href=\"/opds/search\" type=\"application/opensearchdescription+xml\"/>\n",
        self, type);
    if (next)
        ls_xml_append(out, "<link rel=\"next\" href=\"%s\" type=\"%s\"/>\n", next, type);
    return out;
}

static bool reply_feed(LsRequest *request, GString *feed, const char *type)
{
    return ls_reply(request, MHD_HTTP_OK, ls_response_new(g_string_append(feed, "</feed>\n"), type));
}

static void append_way_on(GString *out, const char *href, const char *title, const char *type)
{
    append_identity(g_string_append(out, "<entry>\n"), href, title, NULL);
    ls_xml_append(
        out,
        "<content type=\"text\"></content>\n<link rel=\"subsection\" href=\"%s\" type=\"%s\"/>\n</entry>\n",
        href, type);
}

/* A reader's menus are slow to step through, so the tree is one list, in which a name follows its parent's.
 */
static void append_searches(GString *feed, const json_t *searches)
{
    size_t i;
    const json_t *search;
    json_array_foreach (searches, i, search) {
        const char *name = ls_json_text(search, "name");
        const char *parent =
            ls_json_text(ls_searches_by_id(searches, ls_json_text(search, "parent_id")), "name");
        g_autofree char *term = ls_search_term(search);
        g_autofree char *href = shelf_address("/opds/links", &(Shelf){ name, term }, NULL);
        g_autofree char *title = parent ? g_strdup_printf("%s / %s", parent, name) : g_strdup(name);
        append_way_on(feed, href, title, ACQUISITION);
    }
}

static bool list_shelves(LsRequest *request, GError **error)
{
    g_autoptr(json_t) searches = ls_searches_load(request->db, error);
    if (!searches)
        return false;
    GString *feed = begin_feed("/opds", NAVIGATION, "lifestream", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shelves); i++) {
        g_autofree char *href = shelf_address("/opds/links", &shelves[i], NULL);
        append_way_on(feed, href, shelves[i].title, ACQUISITION);
    }
    append_way_on(feed, "/opds/tags", "Tags", NAVIGATION);
    append_searches(feed, searches);
    return reply_feed(request, feed, NAVIGATION);
}

static bool list_tags(LsRequest *request, GError **error)
{
    const char *cursor = ls_request_query(request, "cursor");
    gint64 offset;
    g_autoptr(LsTagList) list =
        ls_cursor_read_offset(cursor, &offset, error) ? ls_tags_list(request->db, error) : NULL;
    if (!list)
        return false;
    size_t end = MIN((size_t)offset + PAGE_TAGS, list->length);
    g_autofree char *later = ls_cursor_write_offset((gint64)end);
    g_autofree char *self = address("/opds/tags", "cursor", cursor, NULL);
    g_autofree char *next = end < list->length ? address("/opds/tags", "cursor", later, NULL) : NULL;
    GString *feed = begin_feed(self, NAVIGATION, "Tags", next);
    for (size_t i = (size_t)offset; i < end; i++) {
        const char *name = list->tags[i].name;
        g_autofree char *href = shelf_address("/opds/links", &(Shelf){ name, .tag = name }, NULL);
        g_autofree char *title = g_strdup_printf("%s (%ld)", name, list->tags[i].links);
        append_way_on(feed, href, title, ACQUISITION);
    }
    return reply_feed(request, feed, NAVIGATION);
}

static void append_book(GString *out, const char *href, const char *title, const json_t *entry)
{
    append_identity(g_string_append(out, "<entry>\n"), href, title, ls_json_text(entry, "modified_at"));
    g_autofree char *host = entry ? ls_url_host(ls_json_text(entry, "url")) : NULL;
    const char *author =
        ls_text_or(ls_json_text(entry, "author"), ls_text_or(ls_json_text(entry, "site_name"), host));
    ls_xml_append(
        out,
        "<author><name>%s</name></author>\n<content type=\"text\">%s</content>\n"
        "<link rel=\"http://opds-spec.org/acquisition\" href=\"%s\" type=\"application/epub+zip\"/>\n"
        "</entry>\n",
        ls_text_or(author, "lifestream"), ls_text_or(ls_json_text(entry, "summary_short"), ""), href);
}

static bool list_links(LsRequest *request, GError **error)
{
    const char *q = ls_request_query(request, "q");
    const Shelf shelf = { ls_text_or(ls_request_query(request, "title"), ls_text_or(q, "Everything")), q,
                          ls_request_query(request, "tag") };
    const LsPaging paging = { PAGE_LINKS, ls_request_query(request, "cursor") };
    LsLinkQuery query;
    g_autoptr(json_t) page = ls_request_selection(request, &query, error)
                                 ? ls_links_list(request->db, &query, &paging, error)
                                 : NULL;
    if (!page)
        return false;
    ls_xml_fit_json(page);
    const char *later = ls_json_text(page, "next");
    g_autofree char *self = shelf_address("/opds/links", &shelf, paging.cursor);
    g_autofree char *next = later ? shelf_address("/opds/links", &shelf, later) : NULL;
    GString *feed = begin_feed(self, ACQUISITION, shelf.title, next);

    const json_t *entries = json_object_get(page, "items");
    if (!paging.cursor && json_array_size(entries) > 1) {
        g_autofree char *href = shelf_address("/opds/book.epub", &shelf, NULL);
        g_autofree char *title = g_strdup_printf("%s: %s %zu in one book", shelf.title,
                                                 later ? "the newest" : "all", json_array_size(entries));
        append_book(feed, href, title, NULL);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        g_autofree char *href = address("/opds/book.epub", "link", ls_json_text(entry, "subject_id"), NULL);
        append_book(feed, href, ls_text_or(ls_json_text(entry, "title"), ls_json_text(entry, "url")), entry);
    }
    return reply_feed(request, feed, ACQUISITION);
}

static bool describe_search(LsRequest *request, GError **error)
{
    GString *description =
        g_string_new(XML "<OpenSearchDescription xmlns=\"http://a9.com/-/spec/opensearch/1.1/\">\n"
                         "<ShortName>lifestream</ShortName>\n<Description>Search the library</Description>\n"
                         "<Url type=\"" ACQUISITION "\" template=\"" SEARCH_TEMPLATE "\"/>\n"
                         "</OpenSearchDescription>\n");
    return ls_reply(request, MHD_HTTP_OK,
                    ls_response_new(description, "application/opensearchdescription+xml"));
}

static bool get_book(LsRequest *request, GError **error)
{
    return ls_reply_export(request, ls_export_format("epub", NULL), PAGE_LINKS, error);
}

static const LsRoute routes[] = {
    { "GET", "/opds", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_shelves },
    { "GET", "/opds/tags", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_tags },
    { "GET", "/opds/links", LS_NEEDS_READ, LS_RUNS_WITH_DB, 0, list_links },
    { "GET", "/opds/search", LS_NEEDS_READ, LS_RUNS_QUICKLY, 0, describe_search },
    { "GET", "/opds/book.epub", LS_NEEDS_READ, LS_RUNS_LONG, 0, get_book },
    { 0 },
};

static bool owns(const char *path)
{
    return g_str_equal(path, "/opds") || g_str_has_prefix(path, "/opds/");
}

const LsProtocol ls_opds_protocol = {
    .owns = owns,
    .routes = (const LsRoute *const[]){ routes, NULL },
    .schemes = (const char *const[]){ LS_BASIC_SCHEME, "Bearer", NULL },
    .problem = ls_problem_json,
    .problem_type = "application/problem+json",
};
