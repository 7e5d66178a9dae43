#include "services/ingest/automation/opml/opml.h"

#include "common/error.h"
#include "common/text.h"
#include "common/url.h"
#include "subjects/link/events.h"

#include <string.h>

enum {
    SHOWN_URL_BYTES = 200
};

static char *address_of(const LsOutline *outline, GError **error)
{
    if (!*outline->url)
        ls_fail(error, LS_ERROR_INVALID, "it has no xmlUrl");
    else if (outline->tags->len > LS_OPML_MAX_TAGS)
        ls_fail(error, LS_ERROR_INVALID, "tags: more than %d", LS_OPML_MAX_TAGS);
    else if (ls_check_tags("tags", (char **)outline->tags->pdata, outline->tags->len, error))
        return ls_url_from_text(outline->url, error);
    return NULL;
}

static bool has(const json_t *strings, const char *sought)
{
    for (size_t i = 0; i < json_array_size(strings); i++)
        if (g_str_equal(json_string_value(json_array_get(strings, i)), sought))
            return true;
    return false;
}

static bool merge(json_t *feed, const LsOutline *outline, const char *url_norm, GError **error)
{
    /* Programs write one of these for a feed that they have not read yet. It must not hide the real title. */
    g_autofree char *host = ls_url_host(url_norm);
    const char *const no_titles[] = { "", host, outline->url, NULL };
    if (!json_object_get(feed, "title") && !g_strv_contains(no_titles, outline->title))
        json_object_set_new(feed, "title", json_string(outline->title));
    json_t *tags = json_object_get(feed, "tags");
    for (guint i = 0; i < outline->tags->len; i++) {
        if (has(tags, outline->tags->pdata[i]))
            continue;
        if (json_array_size(tags) == LS_MAX_TAGS)
            return ls_fail(error, LS_ERROR_INVALID, "the feed has %d tags already", LS_MAX_TAGS);
        json_array_append_new(tags, json_string(outline->tags->pdata[i]));
    }
    return true;
}

static bool add(json_t *feeds, json_t *by_address, const LsOutline *outline, GError **error)
{
    g_autofree char *url = address_of(outline, error);
    g_autofree char *url_norm = url ? ls_url_normalize(url, error) : NULL;
    if (!url_norm)
        return false;
    json_t *feed = json_object_get(by_address, url_norm);
    if (!feed) {
        feed = json_pack("{s:s, s:[]}", "url", url, "tags");
        json_array_append_new(feeds, feed);
        json_object_set(by_address, url_norm, feed);
    }
    return merge(feed, outline, url_norm, error);
}

json_t *ls_opml_to_feeds(const LsOpml *opml, json_t *skipped)
{
    json_t *feeds = json_array();
    g_autoptr(json_t) by_address = json_object();
    for (guint i = 0; i < opml->outlines->len; i++) {
        const LsOutline *outline = &g_array_index(opml->outlines, LsOutline, i);
        g_autoptr(GError) error = NULL;
        if (!add(feeds, by_address, outline, &error))
            json_array_append_new(skipped, json_pack("{s:i, s:s%, s:s}", "line", (int)outline->line, "url",
                                                     outline->url, ls_text_fit(outline->url, SHOWN_URL_BYTES),
                                                     "reason", error->message));
    }
    return feeds;
}
