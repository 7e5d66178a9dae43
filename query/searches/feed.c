/* A saved search as an Atom feed. It is often read by somebody else's server, so it has no note on a link, no
 * annotation, no password in an address, and not the query. */
#include "common/error.h"
#include "common/id.h"
#include "common/text.h"
#include "common/url.h"
#include "query/searches/searches.h"
#include "query/xml.h"
#include "subjects/link/public-title.h"

#include <string.h>

#define FEED_ENTRIES 50

static void append_entry(GString *out, const json_t *entry, const char *base_url)
{
    const char *given = ls_json_text(entry, "url");
    g_autofree char *url = *given == '/' ? g_strconcat(base_url, given, NULL) : ls_url_for_public(given);
    g_autofree char *title = ls_title_for_public(ls_json_text(entry, "title"));
    const char *saved_at = ls_json_text(entry, "saved_at");
    ls_xml_append(out,
                  "<entry>\n<id>urn:uuid:%s</id>\n<title>%s</title>\n<link href=\"%s\"/>\n"
                  "<published>%s</published>\n<updated>%s</updated>\n",
                  ls_uuid_derive("found entry", ls_json_text(entry, "subject_id"), NULL).text,
                  ls_text_or(title, url), url, saved_at, saved_at);
    /* The summary of a note is a piece of the note. */
    const char *summary =
        g_str_equal(ls_json_text(entry, "kind"), "link")
            ? ls_text_or(ls_json_text(entry, "description"), ls_json_text(entry, "summary_short"))
            : NULL;
    if (!ls_is_empty(summary))
        ls_xml_append(out, "<summary>%s</summary>\n", summary);
    const json_t *tags = json_object_get(entry, "tags");
    for (size_t i = 0; i < json_array_size(tags); i++)
        ls_xml_append(out, "<category term=\"%s\"/>\n", json_string_value(json_array_get(tags, i)));
    g_string_append(out, "</entry>\n");
}

static json_t *find_search(LsDb *db, const char *key, GError **error)
{
    return ls_db_select_one(db, "query/searches/sql/find-feed", LS_PARAMS(ls_digest(key, strlen(key)).text),
                            error, "there is no feed at this address");
}

static json_t *find_entries(LsDb *db, const json_t *search, GError **error)
{
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = ls_json_text(search, "q");
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) ids = ls_links_ids(db, &query, 0, FEED_ENTRIES, &failure);
    /* The reason may quote the query. */
    if (!ids)
        ls_fail(error, LS_ERROR_TRANSIENT, "this search cannot be run for now");
    return ids ? ls_entries_load(db, ids, LS_DETAIL_CARD, error) : NULL;
}

GString *ls_searches_feed(LsDb *db, const char *key, const char *base_url, const char *self, GError **error)
{
    g_autoptr(json_t) search = find_search(db, key, error);
    g_autoptr(json_t) entries = search ? find_entries(db, search, error) : NULL;
    if (!entries)
        return NULL;
    ls_xml_fit_json(search);
    ls_xml_fit_json(entries);
    GString *out = g_string_new(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n");
    ls_xml_append(
        out,
        "<id>urn:uuid:%s</id>\n<title>%s</title>\n<author><name>lifestream</name></author>\n"
        "<updated>%s</updated>\n<link rel=\"self\" href=\"%s\"/>\n",
        ls_uuid_derive("feed", ls_json_text(search, "subject_id"), NULL).text, ls_json_text(search, "name"),
        ls_text_or(ls_json_text(json_array_get(entries, 0), "saved_at"), ls_json_text(search, "modified_at")),
        self);
    for (size_t i = 0; i < json_array_size(entries); i++)
        append_entry(out, json_array_get(entries, i), base_url);
    return g_string_append(out, "</feed>\n");
}
