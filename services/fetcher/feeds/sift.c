#include "services/fetcher/feeds/sift.h"

#include "common/url.h"
#include "subjects/feed/events.h"

#include <string.h>

/* The first that an item has names its subject, which is all that is left of it once it is forgotten. */
enum {
    BY_URL,
    BY_ID,
    BY_TITLE_AND_DATE,
    BY_URL_AND_TITLE,
};

/* A site that moves to https, or away from www, has the same pages. */
static const char *without_scheme(const char *url_norm)
{
    const char *host = strstr(url_norm, "://") + strlen("://");
    return g_str_has_prefix(host, "www.") ? host + strlen("www.") : host;
}

/* With a key in each place, which is empty if the item has nothing to make it of. */
static LsSighting sight(const LsSyndicatedItem *item, const char *url_norm, const char *salt)
{
    LsSighting sighting = { item, .link_id = ls_link_id(url_norm) };
    const char *url = without_scheme(url_norm);
    sighting.keys[BY_URL] = ls_feed_key(salt, "url", url, NULL);
    if (*item->id)
        sighting.keys[BY_ID] = ls_feed_key(salt, "id", item->id, NULL);
    if (*item->title && item->published != LS_TIME_NONE)
        sighting.keys[BY_TITLE_AND_DATE] =
            ls_feed_key(salt, "date", item->title, ls_time_format(item->published).text, NULL);
    sighting.keys[BY_URL_AND_TITLE] = ls_feed_key(salt, "title", url, item->title, NULL);
    return sighting;
}

static guint uses_of(GHashTable *uses, const LsFeedKey *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(uses, key->text));
}

static void keep_telling_keys(LsSighting *sighting, GHashTable *uses)
{
    sighting->shares_url = uses_of(uses, &sighting->keys[BY_URL]) > 1;
    for (guint i = 0; i < LS_ITEM_MAX_KEYS; i++)
        if (*sighting->keys[i].text && uses_of(uses, &sighting->keys[i]) == 1)
            sighting->keys[sighting->n_keys++] = sighting->keys[i];
}

static int newest_first(const void *a, const void *b)
{
    gint64 first = ((const LsSighting *)a)->item->published,
           second = ((const LsSighting *)b)->item->published;
    return (first < second) - (first > second);
}

GArray *ls_sightings_new(const GArray *items, const char *salt)
{
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(LsSighting));
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < items->len; i++) {
        const LsSyndicatedItem *item = &g_array_index(items, LsSyndicatedItem, i);
        g_autofree char *url_norm = ls_url_normalize(item->url, NULL);
        if (!url_norm)
            continue;
        LsSighting sighting = sight(item, url_norm, salt);
        if (uses_of(uses, &sighting.keys[BY_URL_AND_TITLE]) > 0)
            continue;
        for (const LsFeedKey *key = sighting.keys; key < sighting.keys + LS_ITEM_MAX_KEYS; key++)
            g_hash_table_insert(uses, g_strdup(key->text), GUINT_TO_POINTER(uses_of(uses, key) + 1));
        g_array_append_val(sightings, sighting);
    }
    for (guint i = 0; i < sightings->len; i++)
        keep_telling_keys(&g_array_index(sightings, LsSighting, i), uses);
    /* The sort is stable, so those without a date stay in the feed's order. */
    g_array_sort(sightings, newest_first);
    return sightings;
}

static bool is_known(const LsSighting *sighting, GHashTable *known)
{
    for (guint i = 0; i < sighting->n_keys; i++)
        if (g_hash_table_contains(known, sighting->keys[i].text))
            return true;
    /* No feed brings back a link that was forgotten, but later items that share its address are others. */
    const gint64 *forgotten_at = g_hash_table_lookup(known, sighting->link_id.text);
    return forgotten_at && !(sighting->shares_url && sighting->item->published > *forgotten_at);
}

static bool is_backlog(const LsSighting *sighting, const LsSieve *sieve, guint fresh, guint all)
{
    gint64 published = sighting->item->published;
    if (sieve->started_at == LS_TIME_NONE)
        return true;
    return fresh > LS_BURST_ITEMS &&
           (published == LS_TIME_NONE ? fresh == all : published < sieve->started_at);
}

void ls_sightings_sift(GArray *sightings, const LsSieve *sieve)
{
    LsSighting *each = (LsSighting *)sightings->data;
    guint all = sightings->len, fresh = 0, backlog = 0;
    for (guint i = 0; i < all; i++)
        if (!is_known(&each[i], sieve->known))
            each[fresh++] = each[i];
    for (guint i = 0; i < fresh; i++) {
        if (is_backlog(&each[i], sieve, fresh, all))
            each[i].state = backlog++ < LS_BACKLOG_WAITING ? LS_ITEM_WAITING : LS_ITEM_EARLIER;
        else
            each[i].state = sieve->save ? LS_ITEM_SAVING : LS_ITEM_WAITING;
    }
    g_array_set_size(sightings, fresh);
}
