#include "reader/feed/client.h"

#include "common/clock.h"
#include "common/error.h"
#include "common/loop.h"
#include "common/text.h"
#include "common/url.h"
#include "reader/pool.h"
#include "reader/wire.h"

#include <string.h>

static LsPool *readers(void)
{
    static LsPool *pool;
    if (g_once_init_enter(&pool))
        g_once_init_leave(&pool, ls_pool_new("lifestream-feed-reader", "feed", LS_SYNDICATION_MAX_ANSWER));
    return pool;
}

static GBytes *describe(bool is_opml, const char *url, const char *charset)
{
    g_autofree char *valid_url = url ? g_utf8_make_valid(url, -1) : NULL;
    g_autoptr(GVariant) description = g_variant_ref_sink(g_variant_new(
        LS_SYNDICATION_DESCRIPTION, is_opml, valid_url, charset && g_str_is_ascii(charset) ? charset : NULL));
    return g_variant_get_data_as_bytes(description);
}

/* Both kinds of answer begin with why there is nothing. */
static GVariant *open_answer(const char *type, GBytes *answer, GError **error)
{
    g_autoptr(GVariant) value = ls_wire_open(type, answer);
    const char *problem = "the reader's answer made no sense";
    if (value)
        g_variant_get_child(value, 0, "m&s", &problem);
    if (!problem)
        return g_steal_pointer(&value);
    g_autofree char *shown = ls_text_printable(problem);
    ls_fail(error, LS_ERROR_INVALID, "%.*s", (int)ls_text_fit(shown, LS_SYNDICATION_MAX_LINE), shown);
    return NULL;
}

static char *keep(GStringChunk *strings, const char *text, size_t limit)
{
    g_autofree char *shown = ls_text_printable(text);
    return g_string_chunk_insert_len(strings, shown, (gssize)ls_text_fit(shown, limit));
}

/* "" for what is no link. */
static char *keep_address(GStringChunk *strings, const char *url)
{
    g_autofree char *norm = strlen(url) <= LS_SYNDICATION_MAX_URL ? ls_url_normalize(url, NULL) : NULL;
    return keep(strings, norm ? url : "", LS_SYNDICATION_MAX_URL);
}

static void unpack_items(LsSyndication *feed, GVariantIter *items)
{
    const char *id, *url, *title, *summary, *author;
    gint64 time;
    while (feed->items->len < LS_SYNDICATION_MAX_ITEMS &&
           g_variant_iter_next(items, "(&s&s&s&s&sx)", &id, &url, &title, &summary, &author, &time)) {
        const LsSyndicatedItem item = {
            .id = keep(feed->strings, id, LS_SYNDICATION_MAX_ID),
            .url = keep_address(feed->strings, url),
            .title = keep(feed->strings, title, LS_SYNDICATION_MAX_LINE),
            .summary = keep(feed->strings, summary, LS_SYNDICATION_MAX_SUMMARY),
            .author = keep(feed->strings, author, LS_SYNDICATION_MAX_LINE),
            .published = ls_time_in_range(time) ? time : LS_TIME_NONE,
        };
        if (*item.url)
            g_array_append_val(feed->items, item);
    }
}

LsSyndication *ls_syndication_unpack(GBytes *answer, GError **error)
{
    g_autoptr(GVariant) value = open_answer(LS_SYNDICATION_ANSWER, answer, error);
    if (!value)
        return NULL;
    const char *title, *site_url;
    g_autoptr(GVariantIter) items = NULL;
    g_autofree const char **candidates = NULL;
    g_variant_get(value, "(m&s&s&sa" LS_SYNDICATION_ITEM "^a&s)", NULL, &title, &site_url, &items,
                  &candidates);

    LsSyndication *feed = g_new(LsSyndication, 1);
    feed->strings = g_string_chunk_new(4096);
    feed->title = keep(feed->strings, title, LS_SYNDICATION_MAX_LINE);
    feed->site_url = keep_address(feed->strings, site_url);
    feed->items = g_array_new(false, false, sizeof(LsSyndicatedItem));
    feed->candidates = g_ptr_array_new();
    unpack_items(feed, items);
    for (guint i = 0; i < LS_SYNDICATION_MAX_CANDIDATES && candidates[i]; i++) {
        char *url = keep_address(feed->strings, candidates[i]);
        if (*url)
            g_ptr_array_add(feed->candidates, url);
    }
    return feed;
}

void ls_syndication_free(LsSyndication *syndication)
{
    if (!syndication)
        return;
    g_array_unref(syndication->items);
    g_ptr_array_unref(syndication->candidates);
    g_string_chunk_free(syndication->strings);
    g_free(syndication);
}

typedef struct {
    LsSyndicationDone done;
    void *data;
} Caller;

static void on_answer(GBytes *answer, const GError *error, void *data)
{
    g_autofree Caller *caller = data;
    g_autoptr(GError) refusal = NULL;
    LsSyndication *feed = answer ? ls_syndication_unpack(answer, &refusal) : NULL;
    caller->done(feed, answer ? refusal : error, caller->data);
}

static void refuse_as_large(void *caller)
{
    g_autoptr(GError) error =
        g_error_new(LS_ERROR, LS_ERROR_TOO_LARGE, "the feed is larger than %d MiB", LS_SYNDICATION_MAX_MIB);
    on_answer(NULL, error, caller);
}

void ls_syndication_read(const LsDocument *document, LsLane lane, LsSyndicationDone done, void *data)
{
    Caller *caller = g_memdup2(&(Caller){ done, data }, sizeof(Caller));
    if (document->length > LS_SYNDICATION_MAX_BYTES)
        ls_loop_later(0, refuse_as_large, caller);
    else
        ls_pool_ask(readers(), describe(false, document->url, document->charset), document->bytes,
                    document->length, lane, on_answer, caller);
}

static void clear_outline(void *outline)
{
    g_ptr_array_unref(((LsOutline *)outline)->tags);
}

LsOpml *ls_opml_unpack(GBytes *answer, GError **error)
{
    g_autoptr(GVariant) value = open_answer(LS_OPML_ANSWER, answer, error);
    if (!value)
        return NULL;
    g_autoptr(GVariantIter) feeds = NULL;
    g_variant_get_child(value, 1, "a" LS_OPML_FEED, &feeds);

    LsOpml *opml = g_new(LsOpml, 1);
    *opml = (LsOpml){ g_array_new(false, false, sizeof(LsOutline)), g_string_chunk_new(4096) };
    g_array_set_clear_func(opml->outlines, clear_outline);
    guint line;
    const char *url, *title, *site_url, **tags;
    while (opml->outlines->len < LS_OPML_MAX_LISTED &&
           g_variant_iter_next(feeds, "(u&s&s&s^a&s)", &line, &url, &title, &site_url, &tags)) {
        const LsOutline outline = { line, keep(opml->strings, url, LS_OPML_MAX_BYTES),
                                    keep(opml->strings, title, LS_SYNDICATION_MAX_LINE),
                                    keep_address(opml->strings, site_url), g_ptr_array_new() };
        for (guint i = 0; i <= LS_OPML_MAX_TAGS && tags[i]; i++)
            g_ptr_array_add(outline.tags, keep(opml->strings, tags[i], LS_SYNDICATION_MAX_LINE));
        g_free(tags);
        g_array_append_val(opml->outlines, outline);
    }
    return opml;
}

void ls_opml_free(LsOpml *opml)
{
    if (!opml)
        return;
    g_array_unref(opml->outlines);
    g_string_chunk_free(opml->strings);
    g_free(opml);
}

LsOpml *ls_opml_read(const char *bytes, size_t length, GError **error)
{
    if (length > LS_OPML_MAX_BYTES) {
        ls_fail(error, LS_ERROR_TOO_LARGE, "the file is larger than %d MiB", LS_OPML_MAX_MIB);
        return NULL;
    }
    g_autoptr(GBytes) answer =
        ls_pool_wait_for(readers(), describe(true, NULL, NULL), bytes, length, LS_LANE_LIVE, error);
    return answer ? ls_opml_unpack(answer, error) : NULL;
}
