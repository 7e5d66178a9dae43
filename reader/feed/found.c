#include "reader/feed/found.h"

#include "common/text.h"
#include "common/url.h"
#include "extract/address.h"
#include "reader/feed/values.h"

enum {
    MADE_TITLE_BYTES = 100
};

static void clear_item(void *data)
{
    LsFoundItem *item = data;
    g_free(item->id);
    g_free(item->url);
    g_free(item->media_url);
    g_free(item->title);
    g_free(item->summary);
    g_free(item->author);
}

LsFound ls_found_new(const char *url)
{
    LsFound found = {
        .base = ls_address_resolve(NULL, url),
        .items = g_array_new(false, false, sizeof(LsFoundItem)),
        .candidates = g_ptr_array_new_with_free_func(g_free),
    };
    /* A private feed's password or token must not pass to its items. */
    if (found.base)
        *strchrnul(found.base, '?') = '\0';
    g_array_set_clear_func(found.items, clear_item);
    return found;
}

void ls_found_clear(LsFound *found)
{
    g_free(found->base);
    g_free(found->title);
    g_free(found->site_url);
    g_array_unref(found->items);
    g_ptr_array_unref(found->candidates);
}

static char *host_of(const char *url)
{
    g_autofree char *norm = url ? ls_url_normalize(url, NULL) : NULL;
    return ls_url_host(ls_text_or(norm, ""));
}

void ls_found_set_site(LsFound *found, char *site_url)
{
    found->site_url = site_url;
    /* A feed that another host passes on still means its own site by "/post". */
    g_autofree char *site = host_of(site_url);
    g_autofree char *server = host_of(found->base);
    if (site_url && !g_str_equal(site, server) && !g_str_equal(site, "localhost")) {
        g_free(found->base);
        found->base = g_strdup(site_url);
    }
}

static int by_place(const void *a, const void *b)
{
    return (int)((const LsFoundItem *)a)->place - (int)((const LsFoundItem *)b)->place;
}

static int newest_first(const void *a, const void *b)
{
    gint64 first = ((const LsFoundItem *)a)->published, second = ((const LsFoundItem *)b)->published;
    return first == second ? by_place(a, b) : first > second ? -1 : 1;
}

static void keep_newest(GArray *items)
{
    g_array_sort(items, newest_first);
    g_array_set_size(items, MIN(items->len, LS_SYNDICATION_MAX_ITEMS));
    g_array_sort(items, by_place);
}

static bool is_same_page(const char *a, const char *b)
{
    g_autofree char *first = a ? ls_url_normalize(a, NULL) : NULL;
    g_autofree char *second = b ? ls_url_normalize(b, NULL) : NULL;
    return first && g_strcmp0(first, second) == 0;
}

bool ls_found_count(LsFound *found)
{
    if (++found->listed > LS_SYNDICATION_MAX_LISTED)
        found->problem = "the feed has more than " G_STRINGIFY(LS_SYNDICATION_MAX_LISTED) " items";
    return !found->problem;
}

void ls_found_add(LsFound *found, LsFoundItem item)
{
    /* Many podcasts give the show's page as the link of every episode. */
    if (item.media_url && (!item.url || is_same_page(item.url, found->site_url))) {
        g_free(item.url);
        item.url = g_steal_pointer(&item.media_url);
    }
    if (!item.url) {
        clear_item(&item);
        return;
    }
    if (!item.title)
        item.title = ls_feed_line(item.summary, MADE_TITLE_BYTES);
    if (item.id && strlen(item.id) > LS_SYNDICATION_MAX_ID) {
        g_autofree char *whole = item.id;
        item.id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    }
    item.place = found->listed;
    g_array_append_val(found->items, item);
    if (found->items->len == 2 * LS_SYNDICATION_MAX_ITEMS)
        keep_newest(found->items);
}

GBytes *ls_found_pack(LsFound *found)
{

    keep_newest(found->items);
    GVariantBuilder items;
    g_variant_builder_init(&items, G_VARIANT_TYPE("a" LS_SYNDICATION_ITEM));
    for (guint i = 0; i < found->items->len; i++) {
        const LsFoundItem *item = &g_array_index(found->items, LsFoundItem, i);
        g_variant_builder_add(&items, LS_SYNDICATION_ITEM, ls_text_or(item->id, ""), item->url,
                              ls_text_or(item->title, ""), ls_text_or(item->summary, ""),
                              ls_text_or(item->author, ""), item->published);
    }
    g_autoptr(GVariant) answer = g_variant_ref_sink(g_variant_new(
        "(msssa" LS_SYNDICATION_ITEM "@as)", found->problem, ls_text_or(found->title, ""),
        ls_text_or(found->site_url, ""), &items,
        g_variant_new_strv((const char *const *)found->candidates->pdata, found->candidates->len)));
    return g_variant_get_data_as_bytes(answer);
}
