/* A page's word for its canonical address is checked by fetching that address. If the text there is the same,
 * the link becomes an alias of it, just as if it had redirected there. So the order of saves does not matter,
 * and the link at that address, with those that redirect to it, stays as it is. */
#include "services/fetcher/gather.h"

#include "common/url.h"
#include "extract/garbled.h"
#include "services/fetcher/canonical.h"
#include "services/fetcher/hosts.h"
#include "services/fetcher/parts.h"

enum {
    DAMAGED_ONE_IN = 400 /* about a character in 200 words */
};

typedef struct {
    LsArticle *article;
    char *url;
    char *url_norm; /* may be NULL */
} Page;

typedef struct {
    const LsLink *link;
    LsLane lane;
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

/* @flaw says why the copy is not whole, or is NULL. */
static void finish(Gathering *gathering, const char *flaw)
{
    g_autoptr(LsReading) reading = ls_reading_from_article(g_steal_pointer(&gathering->own.article));
    Ls__ContentFetched *fetched = &reading->fetched;
    fetched->final_url = gathering->own.url;
    fetched->media_type = gathering->media_type;
    fetched->http_status = gathering->status;
    fetched->alias_of = gathering->alias.text;
    if (flaw) {
        reading->outcome = LS_OUTCOME_PARTIAL;
        fetched->outcome = (char *)ls_outcome_name(LS_OUTCOME_PARTIAL);
        fetched->fetch_error = reading->error = g_strdup(flaw);
    }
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
        ls_canonical_matches(own->article, own->url_norm, original->article, original->url_norm))
        gathering->alias = ls_link_id(original->url_norm);
    finish(gathering, NULL);
}

static void on_original(const LsFetchResult *result, void *data)
{
    Gathering *gathering = data;
    LsReading *reading = result->reading;
    if (reading->outcome == LS_OUTCOME_OK && reading->article) {
        gathering->original = take_page(reading);
        ls_parts_fetch(gathering->link, gathering->lane, gathering->original.article, gathering->original.url,
                       on_original_whole, gathering);
        return;
    }
    /* A passing fault undoes no merge. */
    const char *earlier = gathering->link->alias_of;
    if (reading->passing && earlier)
        g_strlcpy(gathering->alias.text, earlier, sizeof gathering->alias.text);
    finish(gathering, NULL);
}

static void on_own_whole(const char *problem, void *data)
{
    Gathering *gathering = data;
    const Page *own = &gathering->own;
    if (!problem && ls_text_is_garbled(own->article->text, DAMAGED_ONE_IN))
        problem = "some characters are garbled, since the page names no encoding or a wrong one";
    if (!problem && gathering->is_own_page && !gathering->link->split)
        gathering->canonical = ls_canonical_claim(own->article, own->url_norm);
    if (!gathering->canonical) {
        finish(gathering, problem);
        return;
    }
    /* Unless the original proves the same, it is one only with other copies like itself. */
    gathering->alias = ls_canonical_likeness(own->article, own->url_norm, gathering->canonical);
    ls_fetch_further(gathering->link, own->article->canonical_url, gathering->lane, on_original, gathering);
}

static void on_page(const LsFetchResult *result, void *data)
{
    Gathering *gathering = data;
    LsReading *reading = result->reading;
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
    ls_parts_fetch(gathering->link, gathering->lane, gathering->own.article, gathering->own.url, on_own_whole,
                   gathering);
}

static void on_downloaded(void *data)
{
    const Gathering *gathering = data;
    if (gathering->downloaded)
        gathering->downloaded(gathering->data);
}

void ls_gather(const LsLink *link, LsLane lane, LsFetchDownloaded downloaded, LsFetchDone done, void *data)
{
    Gathering *gathering = g_new(Gathering, 1);
    *gathering = (Gathering){ link, lane, .downloaded = downloaded, .done = done, .data = data };
    ls_fetch(link, lane, on_downloaded, on_page, gathering);
}
