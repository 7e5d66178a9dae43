/* A page's word for its canonical address is checked by fetching that address. If the text there is the same,
 * the link becomes an alias of it, just as if it had redirected there. So the order of saves does not matter,
 * and the link at that address, with those that redirect to it, stays as it is. */
#include "services/fetcher/gather.h"

#include "common/url.h"
#include "services/fetcher/canonical.h"
#include "services/fetcher/hosts.h"
#include "services/fetcher/parts.h"
#include "services/fetcher/verdict.h"

typedef struct {
    LsArticle *article;
    char *url;
    char *url_norm; /* may be NULL */
} Page;

typedef struct {
    const LsLink *link;
    LsLane lane;
    LsSources *sources;
    LsReading *whole; /* of the own page, whose article it has taken */
    Page own, original;
    char *media_type;
    guint status;
    bool is_own_page; /* no redirect led astray */
    char *canonical;
    LsLinkId alias;
    LsFetchDownloaded downloaded;
    LsFetchDone done;
    void *data;
} Gathering;

static Page take_page(LsReading *reading)
{
    const char *url = reading->fetched.final_url;
    reading->article->truncated = reading->fetched.truncated;
    return (Page){ g_steal_pointer(&reading->article), g_strdup(url), ls_url_normalize(url, NULL) };
}

static void clear_page(Page *page)
{
    ls_article_free(page->article);
    g_free(page->url);
    g_free(page->url_norm);
}

static void finish(Gathering *gathering)
{
    g_autoptr(LsReading) reading = gathering->whole;
    Ls__ContentFetched *fetched = &reading->fetched;
    fetched->final_url = gathering->own.url;
    fetched->media_type = gathering->media_type;
    fetched->http_status = gathering->status;
    fetched->alias_of = gathering->alias.text;
    g_autofree char *host = ls_url_host(gathering->link->url_norm);
    gathering->done(&(LsFetchResult){ reading, .own_rest = ls_hosts_rest_left(host) }, gathering->data);
    clear_page(&gathering->own);
    clear_page(&gathering->original);
    g_free(gathering->media_type);
    g_free(gathering->canonical);
    g_free(gathering);
}

static void on_original_whole(const char *problem, void *data)
{
    Gathering *gathering = data;
    const Page *own = &gathering->own, *original = &gathering->original;
    if (!problem && original->url_norm &&
        ls_canonical_matches(gathering->whole->article, own->url_norm, original->article, original->url_norm))
        gathering->alias = ls_link_id(original->url_norm);
    finish(gathering);
}

static void on_original(const LsFetchResult *result, void *data)
{
    Gathering *gathering = data;
    LsReading *reading = result->reading;
    if (reading->outcome == LS_OUTCOME_OK && reading->article) {
        gathering->original = take_page(reading);
        ls_parts_fetch(gathering->link, gathering->lane, NULL, gathering->original.article,
                       gathering->original.url, on_original_whole, gathering);
        return;
    }
    /* A passing fault undoes no merge. */
    const char *earlier = gathering->link->alias_of;
    if (reading->passing && earlier)
        g_strlcpy(gathering->alias.text, earlier, sizeof gathering->alias.text);
    finish(gathering);
}

static void on_own_whole(const char *problem, void *data)
{
    Gathering *gathering = data;
    const Page *own = &gathering->own;
    gathering->whole = ls_verdict_on_whole(g_steal_pointer(&gathering->own.article), problem);
    const LsArticle *article = gathering->whole->article;
    if (!gathering->whole->error && gathering->is_own_page && !gathering->link->split)
        gathering->canonical = ls_canonical_claim(article, own->url_norm);
    if (!gathering->canonical) {
        finish(gathering);
        return;
    }
    /* Unless the original proves the same, it is one only with other copies like itself. */
    gathering->alias = ls_canonical_likeness(article, own->url_norm, gathering->canonical);
    ls_fetch_further(gathering->link, article->canonical_url, gathering->lane, on_original, gathering);
}

static void on_page(const LsFetchResult *result, void *data)
{
    Gathering *gathering = data;
    LsReading *reading = result->reading;
    if (result->document)
        ls_sources_add(gathering->sources, result->document, result->cut);
    if (reading->outcome != LS_OUTCOME_OK || !reading->article) {
        gathering->done(result, gathering->data);
        g_free(gathering);
        return;
    }
    gathering->own = take_page(reading);
    gathering->media_type = g_strdup(reading->fetched.media_type);
    gathering->status = reading->fetched.http_status;
    g_strlcpy(gathering->alias.text, reading->fetched.alias_of, sizeof gathering->alias.text);
    gathering->is_own_page =
        *gathering->alias.text || g_strcmp0(gathering->own.url_norm, gathering->link->url_norm) == 0;
    ls_parts_fetch(gathering->link, gathering->lane, gathering->sources, gathering->own.article,
                   gathering->own.url, on_own_whole, gathering);
}

static void on_downloaded(void *data)
{
    const Gathering *gathering = data;
    if (gathering->downloaded)
        gathering->downloaded(gathering->data);
}

void ls_gather(const LsLink *link, LsLane lane, LsSources *sources, LsFetchDownloaded downloaded,
               LsFetchDone done, void *data)
{
    Gathering *gathering = g_new(Gathering, 1);
    *gathering = (Gathering){ link, lane, sources, .downloaded = downloaded, .done = done, .data = data };
    ls_fetch(link, lane, on_downloaded, on_page, gathering);
}
