/* Every value goes through ls_xml_append(), which escapes it, so none can become markup. The exception is
 * a note, as ls_note_html() renders it. */
#include "common/id.h"
#include "common/text.h"
#include "common/url.h"
#include "query/note.h"
#include "query/public/public.h"
#include "query/xml.h"

#define DATE_LENGTH 10

static char *writable(const char *text)
{
    g_autofree char *printable = ls_text_printable(ls_text_or(text, ""));
    return ls_xml_fit(printable);
}

static char *address(const char *base, const char *path, const char *tag, const char *cursor)
{
    GString *url = g_string_append(g_string_new(base), path);
    if (tag)
        g_string_append_uri_escaped(g_string_append(url, "?tag="), tag, NULL, FALSE);
    if (cursor)
        g_string_append_printf(url, "%ccursor=%s", tag ? '&' : '?', cursor);
    return g_string_free(url, FALSE);
}

static char *heading(const LsPublicView *view)
{
    g_autofree char *text = g_strconcat(view->title, view->tag ? ": " : NULL, view->tag, NULL);
    return writable(text);
}

static void append_tags(GString *out, const json_t *tags, bool linked)
{
    if (json_array_size(tags) == 0)
        return;
    ls_xml_append(out, "<ul class=\"tags\">");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_autofree char *name = writable(json_string_value(json_array_get(tags, i)));
        g_autofree char *url = address("", "/public", json_string_value(json_array_get(tags, i)), NULL);
        if (linked)
            ls_xml_append(out, "<li><a href=\"%s\">%s</a></li>", url, name);
        else
            ls_xml_append(out, "<li><a>%s</a></li>", name);
    }
    ls_xml_append(out, "</ul>\n");
}

static const char *summary_of(const json_t *link)
{
    return ls_text_or(ls_json_text(link, "description"), ls_json_text(link, "summary"));
}

static void append_file(GString *out, const json_t *link, const char *title)
{
    const char *sha256 = json_string_value(json_array_get(json_object_get(link, "files"), 0));
    static const char *const pictures[] = { "image/jpeg", "image/png",  "image/gif",
                                            "image/webp", "image/avif", NULL };
    if (g_strv_contains(pictures, ls_json_text(link, "media_type")))
        ls_xml_append(out, "<img src=\"/v1/files/%s\" alt=\"%s\">\n", sha256, title);
    ls_xml_append(out, "<p><a href=\"/v1/files/%s\">Open the file</a></p>\n", sha256);
}

static void append_note(GString *out, const json_t *link)
{
    g_autofree char *html = ls_note_html(ls_json_text(link, "text"), ls_json_text(link, "title"));
    g_string_append_printf(out, "<div class=\"note\" dir=\"auto\">\n%s</div>\n", html);
}

/* A list only leads to a note or a file. Its own page has all of it. */
static void append_article(GString *out, const json_t *link, bool alone)
{
    const char *url = ls_json_text(link, "url");
    const char *kind = ls_json_text(link, "kind");
    bool shows_note = alone && g_str_equal(kind, "note");
    g_autofree char *host = ls_url_host(url);
    g_autofree char *title = writable(ls_json_text(link, "title"));
    g_autofree char *summary = writable(shows_note ? ls_json_text(link, "description") : summary_of(link));
    g_autofree char *date = g_strndup(ls_json_text(link, "shown_at"), DATE_LENGTH);
    ls_xml_append(out, "<article>\n<h2><a href=\"%s\" dir=\"auto\">%s</a></h2>\n", url, title);
    ls_xml_append(out, "<p class=\"meta\">%s · <time>%s</time></p>\n", ls_text_or(host, kind), date);
    if (*summary)
        ls_xml_append(out, "<p class=\"summary\" dir=\"auto\">%s</p>\n", summary);
    if (shows_note)
        append_note(out, link);
    if (alone && g_str_equal(kind, "file"))
        append_file(out, link, title);
    append_tags(out, json_object_get(link, "tags"), !alone);
    ls_xml_append(out, "</article>\n");
}

static void append_paging(GString *out, const LsPublicView *view)
{
    g_autofree char *newest = address("", "/public", view->tag, NULL);
    g_autofree char *older = address("", "/public", view->tag, view->next);
    ls_xml_append(out, "<nav class=\"paging\">");
    if (!view->first_page)
        ls_xml_append(out, "<a href=\"%s\">Newest</a>", newest);
    if (view->next)
        ls_xml_append(out, "<a rel=\"next\" href=\"%s\">Older</a>", older);
    ls_xml_append(out, "</nav>\n");
}

GString *ls_public_html(const LsPublicView *view)
{
    g_autofree char *title = heading(view);
    g_autofree char *feed = address("", "/public/feed.atom", view->tag, NULL);
    GString *out = g_string_new("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                                "<link rel=\"stylesheet\" href=\"/assets/public.css\">\n"
                                "<link rel=\"icon\" href=\"/assets/icon.svg\">\n");
    if (!view->alone)
        ls_xml_append(out, "<link rel=\"alternate\" type=\"application/atom+xml\" href=\"%s\">\n", feed);
    ls_xml_append(out, "<title>%s</title>\n</head>\n<body>\n<header>\n<h1>%s</h1>\n", title, title);
    if (!view->alone) {
        g_string_append(out, view->tag ? "<nav><a href=\"/public\">All links</a> " : "<nav>");
        ls_xml_append(out, "<a href=\"%s\">Feed</a></nav>\n", feed);
    }
    ls_xml_append(out, "</header>\n<main>\n");
    for (size_t i = 0; i < json_array_size(view->links); i++)
        append_article(out, json_array_get(view->links, i), view->alone);
    if (json_array_size(view->links) == 0)
        ls_xml_append(out, "<p class=\"empty\">%s</p>\n",
                      view->alone ? "Nothing is shared at this address. Its owner may have taken it back."
                                  : "There are no public links here.");
    if (!view->alone && (view->next || !view->first_page))
        append_paging(out, view);
    return g_string_append(out, "</main>\n</body>\n</html>\n");
}

/* It is dated by its sharing, since the time of its last change would tell of notes. */
static void append_entry(GString *out, const json_t *link, const char *base_url)
{
    const char *url = ls_json_text(link, "url");
    g_autofree char *href = g_strconcat(*url == '/' ? base_url : "", url, NULL);
    g_autofree char *title = writable(ls_json_text(link, "title"));
    g_autofree char *summary = writable(summary_of(link));
    ls_xml_append(
        out, "<entry>\n<id>urn:uuid:%s</id>\n<title>%s</title>\n<link href=\"%s\"/>\n<updated>%s</updated>\n",
        ls_uuid_derive("feed entry", url, NULL).text, title, href, ls_json_text(link, "shown_at"));
    if (*summary)
        ls_xml_append(out, "<summary>%s</summary>\n", summary);
    const json_t *tags = json_object_get(link, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++) {
        g_autofree char *name = writable(json_string_value(json_array_get(tags, i)));
        ls_xml_append(out, "<category term=\"%s\"/>\n", name);
    }
    ls_xml_append(out, "</entry>\n");
}

GString *ls_public_atom(const LsPublicView *view)
{
    g_autofree char *title = heading(view);
    g_autofree char *author = writable(view->title);
    g_autofree char *self = address(view->base_url, "/public/feed.atom", view->tag, NULL);
    g_autofree char *page = address(view->base_url, "/public", view->tag, NULL);
    g_autofree char *older = address(view->base_url, "/public/feed.atom", view->tag, view->next);
    GString *out = g_string_new(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    ls_xml_append(
        out, "<id>%s</id>\n<title>%s</title>\n<author><name>%s</name></author>\n<updated>%s</updated>\n",
        self, title, author,
        ls_text_or(ls_json_text(json_array_get(view->links, 0), "shown_at"), "1970-01-01T00:00:00Z"));
    ls_xml_append(
        out, "<link rel=\"self\" href=\"%s\"/>\n<link rel=\"alternate\" type=\"text/html\" href=\"%s\"/>\n",
        self, page);
    if (view->next)
        ls_xml_append(out, "<link rel=\"next\" href=\"%s\"/>\n", older);
    for (size_t i = 0; i < json_array_size(view->links); i++)
        append_entry(out, json_array_get(view->links, i), view->base_url);
    return g_string_append(out, "</feed>\n");
}
