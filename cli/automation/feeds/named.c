#include "cli/automation/feeds/named.h"

#include "cli/client.h"
#include "cli/short-id.h"
#include "common/error.h"
#include "common/text.h"

/* The surest first. A feed without a title goes by its host, which must not outrank the others of that host.
 */
static const char *const keys[][4] = { { "subject_id" }, { "url" }, { "title", "site_url", "host" } };

static bool has_any(const json_t *feed, const char *const *key, const char *folded)
{
    for (; *key; key++) {
        g_autofree char *own = g_utf8_casefold(ls_text_or(ls_json_text(feed, *key), ""), -1);
        if (*own && g_str_equal(own, folded))
            return true;
    }
    return false;
}

static json_t *select_feeds(const json_t *feeds, const char *const *among, const char *value)
{
    g_autofree char *sought = g_utf8_casefold(value, -1);
    json_t *found = json_array();
    size_t i;
    json_t *feed;
    json_array_foreach (feeds, i, feed)
        if (has_any(feed, among, sought))
            json_array_append(found, feed);
    return found;
}

static json_t *refuse_several(const json_t *feeds, const char *name, GError **error)
{
    g_autoptr(json_t) candidates = json_object();
    size_t i;
    const json_t *feed;
    json_array_foreach (feeds, i, feed)
        json_object_set(candidates, ls_json_text(feed, "subject_id"), json_object_get(feed, "title"));
    ls_list_candidates(candidates);
    ls_fail(error, LS_ERROR_INVALID, "%s fits %zu feeds; give the id of one", name, json_array_size(feeds));
    return NULL;
}

json_t *ls_feed_named(const char *word, GError **error)
{
    g_autofree char *name = g_utf8_make_valid(word, -1);
    g_autofree char *id = ls_id_expand("feed:", name, error);
    g_autoptr(json_t) page = id ? ls_client_call("GET", "/v1/feeds", NULL, error) : NULL;
    if (!page)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(json_t) found = select_feeds(json_object_get(page, "items"), keys[i], i == 0 ? id : name);
        if (json_array_size(found) == 1)
            return json_incref(json_array_get(found, 0));
        if (json_array_size(found) > 1)
            return refuse_several(found, name, error);
    }
    ls_fail(error, LS_ERROR_NOT_FOUND, "you follow no feed called %s; `lifestream feeds` lists them", name);
    return NULL;
}
