#include "services/fetcher/feeds/download.h"

#include "common/error.h"
#include "common/loop.h"
#include "common/text.h"
#include "common/url.h"
#include "services/fetcher/fetch.h"

#include <string.h>

#define MAX_VALIDATOR_BYTES 500

typedef struct {
    char *address;
    LsFeedVersion known;
    bool may_seek;
    LsLane lane;
    LsFeedDownloaded done;
    void *data;

    LsLink link; /* for the request that is under way */
    LsFeedDownload *result;
    GBytes *body;
    LsTarget *landed;
    LsTarget *page;     /* that the address led to, if it was no feed */
    LsSyndication *map; /* of that page */
    guint tried;        /* of its candidates */
    char *candidate;
} Errand;

void ls_feed_version_clear(LsFeedVersion *version)
{
    g_free(version->etag);
    g_free(version->last_modified);
    *version = (LsFeedVersion){ 0 };
}

static LsFeedVersion copy_version(const LsFeedVersion *version)
{
    return (LsFeedVersion){ g_strdup(version->etag), g_strdup(version->last_modified), version->digest };
}

void ls_feed_download_free(LsFeedDownload *download)
{
    if (!download)
        return;
    g_free(download->problem);
    g_clear_pointer(&download->feed, ls_syndication_free);
    g_free(download->moved_to);
    ls_feed_version_clear(&download->version);
    g_free(download);
}

static void finish(void *data)
{
    g_autofree Errand *errand = data;
    errand->done(errand->result, errand->data);
    g_free(errand->address);
    ls_feed_version_clear(&errand->known);
    g_free(errand->link.url_norm);
    ls_target_free(errand->landed);
    ls_target_free(errand->page);
    g_clear_pointer(&errand->map, ls_syndication_free);
    g_free(errand->candidate);
}

/* With its credentials, which a target keeps apart. */
static char *address_of(const LsTarget *target)
{
    GString *address = g_string_new(target->url);
    if (target->userinfo) {
        g_autofree char *credentials = g_strconcat(target->userinfo, "@", NULL);
        g_string_insert(address, strstr(target->url, "://") - target->url + (gssize)strlen("://"),
                        credentials);
    }
    return g_string_free(address, FALSE);
}

static void request(Errand *errand, const char *address);

static void try_next_candidate(void *data)
{
    Errand *errand = data;
    const GPtrArray *candidates = errand->map->candidates;
    while (errand->tried < candidates->len) {
        g_autoptr(LsTarget) target = ls_target_new(errand->page, candidates->pdata[errand->tried++], NULL);
        if (!target)
            continue;
        g_free(errand->candidate);
        errand->candidate = address_of(target);
        request(errand, errand->candidate);
        return;
    }
    ls_feed_download_free(errand->result);
    errand->result = g_new0(LsFeedDownload, 1);
    errand->result->problem = g_strdup("this is a page, and no feed of it was found");
    finish(errand);
}

/* Through the main loop, since a fetch may fail before the call that began it has returned. */
static void fail(Errand *errand, const char *problem, bool passing)
{
    errand->result->problem = g_strdup(problem);
    errand->result->passing = passing;
    bool seeks_on = errand->map && errand->result->asked == 0;
    ls_loop_later(0, seeks_on ? try_next_candidate : finish, errand);
}

static void on_read(LsSyndication *syndication, const GError *error, void *data)
{
    Errand *errand = data;
    g_clear_pointer(&errand->body, g_bytes_unref);
    if (!syndication) {
        fail(errand, error->message, error->code == LS_ERROR_TRANSIENT);
    } else if (syndication->candidates->len == 0) {
        errand->result->feed = syndication;
        finish(errand);
    } else if (errand->may_seek && !errand->map) {
        errand->map = syndication;
        errand->page = g_steal_pointer(&errand->landed);
        try_next_candidate(errand);
    } else {
        ls_syndication_free(syndication);
        fail(errand, "the site sent a page in place of the feed", true);
    }
}

static void read_document(Errand *errand, const LsFetchResult *fetched)
{
    LsDocument document = *fetched->document;
    errand->result->version.digest = ls_digest(document.bytes, document.length);
    if (g_str_equal(errand->result->version.digest.text, errand->known.digest.text)) {
        ls_loop_later(0, finish, errand);
        return;
    }
    errand->body = g_bytes_new(document.bytes, document.length);
    document.bytes = g_bytes_get_data(errand->body, NULL);
    ls_target_free(errand->landed);
    g_autofree char *landed = address_of(fetched->target);
    errand->landed = ls_target_new(NULL, landed, NULL);
    ls_syndication_read(&document, errand->lane, on_read, errand);
}

/* It goes back to the site in a header, so it must fit into one. */
static char *copy_validator(const char *text)
{
    for (const char *at = text; at && *at; at++)
        if (!g_ascii_isprint(*at) || at - text >= MAX_VALIDATOR_BYTES)
            return NULL;
    return g_strdup(ls_text_or(text, NULL));
}

static void on_fetched(const LsFetchResult *fetched, void *data)
{
    Errand *errand = data;
    LsFeedDownload *result = errand->result;
    result->status = fetched->reading->fetched.http_status;
    result->asked = fetched->retry_after;
    if (fetched->reading->error) {
        fail(errand, fetched->reading->error, fetched->reading->passing);
        return;
    }
    result->moved_to = fetched->moved_to ? address_of(fetched->moved_to) : g_strdup(errand->candidate);
    if (g_strcmp0(result->moved_to, errand->address) == 0)
        g_clear_pointer(&result->moved_to, g_free);
    if (fetched->document) {
        result->version.etag = copy_validator(fetched->validators.etag);
        result->version.last_modified = copy_validator(fetched->validators.last_modified);
        read_document(errand, fetched);
    } else if (errand->known.etag || errand->known.last_modified) {
        result->version = copy_version(&errand->known);
        ls_loop_later(0, finish, errand);
    } else {
        fail(errand, "the site did not give the feed (HTTP 304)", true);
    }
}

static void request(Errand *errand, const char *address)
{
    ls_feed_download_free(errand->result);
    errand->result = g_new0(LsFeedDownload, 1);
    g_free(errand->link.url_norm);
    errand->link = (LsLink){ .url = address, .url_norm = ls_url_normalize(address, NULL) };
    const LsValidators validators = { errand->known.etag, errand->known.last_modified };
    if (errand->link.url_norm)
        ls_fetch_feed(&errand->link, &validators, errand->lane, on_fetched, errand);
    else
        fail(errand, "its address is no web address", false);
}

void ls_feed_download(const char *address, const LsFeedVersion *known, bool may_seek, LsLane lane,
                      LsFeedDownloaded done, void *data)
{
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){
        g_strdup(address), may_seek ? (LsFeedVersion){ 0 } : copy_version(known), may_seek, lane, done, data
    };
    request(errand, errand->address);
}
