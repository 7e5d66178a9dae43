#include "services/fetcher/fetch.h"

#include "common/config.h"
#include "common/error.h"
#include "common/id.h"
#include "common/loop.h"
#include "common/url.h"
#include "reader/feed/answer.h"
#include "reader/picture.h"
#include "reader/reader.h"
#include "services/fetcher/headers.h"
#include "services/fetcher/hosts.h"
#include "services/fetcher/route.h"
#include "services/fetcher/verdict.h"
#include "subjects/link/id.h"

/* One link obeys a longer Retry-After, but one answer must not shut the user out of a whole site for days. */
#define LONGEST_REST G_TIME_SPAN_HOUR
/* After a 429 that does not say for how long. */
#define DEFAULT_REST (5 * G_TIME_SPAN_SECOND)

enum {
    PROMPT_REFRESH_SECONDS = 5, /* a page that stays up longer is meant to be read */
    MAX_RESTARTS = 4,
    MAX_ISSUERS = 3,
    MAX_ISSUER_BYTES = 64 << 10,
};

typedef enum {
    WANT_LINK,   /* the link's own page */
    WANT_PAGE,   /* one that it led to */
    WANT_ISSUER, /* a certificate for the fetch in `data` */
    WANT_PICTURE,
    WANT_FEED,
} Want;

typedef struct {
    Want want;
    const LsLink *link;
    LsLane lane;
    LsTarget *target;
    guint redirects;
    guint restarts; /* for want of memory */
    guint issuers;  /* that were sought */
    char *distrust; /* why the last one was */
    LsSession *session;
    const LsResponse *response; /* to the current target, once there is one */
    GTimeSpan retry_after;
    LsDocument document; /* the response, once it has been read as the page */
    bool unreachable;
    LsValidators validators; /* of a feed: those that are known, and at the end the response's */
    bool detoured;           /* by a redirect that is not for good */
    LsTarget *moved_to;
    LsFetchDownloaded downloaded;
    LsFetchDone done;
    void *data;
} Fetch;

static void describe(const Fetch *fetch, Ls__ContentFetched *fetched)
{
    if (fetch->target)
        fetched->final_url = fetch->target->url;
    if (!fetch->response)
        return;
    fetched->http_status = fetch->response->status;
    if (fetch->response->media_type)
        fetched->media_type = fetch->response->media_type;
}

/* Takes @reading. */
static void finish(Fetch *fetch, LsReading *reading)
{
    describe(fetch, &reading->fetched);
    g_autofree char *own_host = ls_url_host(fetch->link->url_norm);
    fetch->done(
        &(LsFetchResult){
            reading, fetch->retry_after, ls_hosts_rest_left(own_host), fetch->redirects > 0,
            fetch->unreachable, fetch->document.bytes ? &fetch->document : NULL,
            fetch->response && fetch->response->state == LS_BODY_CUT,
            .picture = fetch->want == WANT_PICTURE && fetch->response ? fetch->response->body.bytes : NULL,
            fetch->target, fetch->moved_to, fetch->validators },
        fetch->data);
    ls_reading_free(reading);
    g_clear_pointer(&fetch->session, ls_session_free);
    ls_target_free(fetch->target);
    ls_target_free(fetch->moved_to);
    g_free(fetch->distrust);
    g_free(fetch);
}

static void give_up(Fetch *fetch, bool passing, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void give_up(Fetch *fetch, bool passing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    LsReading *reading = ls_reading_new(LS_OUTCOME_FAILED, reason);
    reading->passing = passing;
    finish(fetch, reading);
}

static void on_response(const LsResponse *response, const GError *error, void *data);

static void request_picture(Fetch *fetch)
{
    /* The live lane's memory is for pages that someone waits for. */
    if (!fetch->session)
        fetch->session = ls_session_new(LS_LANE_BULK, on_response, fetch);
    ls_session_want_file(fetch->session, LS_PICTURE_MAX_INPUT);
    ls_session_want_picture(fetch->session, fetch->target, fetch->link->content->final_url);
    ls_session_get(fetch->session, fetch->target);
}

static void on_turn(LsTurn turn, void *data)
{
    Fetch *fetch = data;
    bool is_picture = fetch->want == WANT_PICTURE;
    if (turn == LS_TURN_RESTING) {
        fetch->retry_after =
            (is_picture ? ls_hosts_rest_left_aside : ls_hosts_rest_left)(fetch->target->host);
        give_up(fetch, true, "%s has asked for a pause", fetch->target->host);
    } else if (turn == LS_TURN_CROWDED) {
        give_up(fetch, true, "too many links are waiting for %s", fetch->target->host);
    } else if (is_picture) {
        request_picture(fetch);
    } else {
        if (!fetch->session)
            fetch->session = ls_session_new(fetch->lane, on_response, fetch);
        if (fetch->want == WANT_ISSUER)
            ls_session_want_file(fetch->session, MAX_ISSUER_BYTES);
        if (fetch->want == WANT_FEED) {
            ls_session_want_file(fetch->session, LS_SYNDICATION_MAX_BYTES);
            ls_session_want_feed(fetch->session, &fetch->validators);
        }
        ls_session_get(fetch->session, fetch->target);
        if (fetch->lane == LS_LANE_LIVE && fetch->want != WANT_FEED)
            ls_reader_warm();
    }
}

static void join_line(void *data)
{
    Fetch *fetch = data;
    bool under_way = fetch->session || (fetch->want != WANT_LINK && fetch->want != WANT_FEED);
    if (fetch->want == WANT_PICTURE)
        ls_hosts_wait_aside(fetch->target->host, fetch->lane, on_turn, fetch);
    else
        ls_hosts_wait(fetch->target->host, fetch->lane, under_way, on_turn, fetch);
}

/* Takes @target. */
static void visit(Fetch *fetch, LsTarget *target)
{
    ls_target_free(fetch->target);
    fetch->target = target;
    fetch->response = NULL;
    join_line(fetch);
}

/* Takes @target. */
static void redirect(Fetch *fetch, LsTarget *target)
{
    if (++fetch->redirects <= LS_FETCH_MAX_REDIRECTS) {
        visit(fetch, target);
        return;
    }
    ls_target_free(target);
    give_up(fetch, false, "too many redirects (more than %d)", LS_FETCH_MAX_REDIRECTS);
}

static void follow_location(Fetch *fetch, const char *location)
{
    g_autoptr(GError) error = NULL;
    LsTarget *target = ls_target_new(fetch->target, location, &error);
    fetch->detoured |= fetch->response->status != 301 && fetch->response->status != 308;
    if (fetch->want == WANT_FEED && !fetch->detoured) {
        ls_target_free(fetch->moved_to);
        fetch->moved_to = ls_target_new(fetch->target, location, NULL);
    }
    if (target)
        redirect(fetch, target);
    else
        give_up(fetch, false, "cannot follow the site's redirect: %s", error->message);
}

/* A refresh that reloads the page, or opens an app, leaves the page to be read. */
static bool follow_refresh(Fetch *fetch, const char *url)
{
    g_autoptr(LsTarget) target = url && *url ? ls_target_new(fetch->target, url, NULL) : NULL;
    if (!target || ls_target_same_request(target, fetch->target))
        return false;
    redirect(fetch, g_steal_pointer(&target));
    return true;
}

static bool follow_refresh_header(Fetch *fetch)
{
    guint seconds = 0;
    g_autofree char *url = ls_header_refresh(ls_session_header(fetch->session, "Refresh"), &seconds);
    bool empty = fetch->response->body.bytes->len == 0;
    return (seconds <= PROMPT_REFRESH_SECONDS || empty) && follow_refresh(fetch, url);
}

static LsDocument document_of(const Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    return (LsDocument){
        .bytes = response->body.bytes->str,
        .length = response->body.bytes->len,
        .url = fetch->target->url,
        .media_type = response->media_type,
        .charset = response->charset,
    };
}

static void on_page_read(LsReading *reading, void *data)
{
    Fetch *fetch = data;
    if (reading->article && follow_refresh(fetch, reading->article->refresh_url)) {
        ls_reading_free(reading);
        return;
    }
    fetch->document = document_of(fetch);
    bool same_page = false;
    if (fetch->want == WANT_LINK)
        reading = ls_verdict_on_landing(reading, fetch->link, fetch->target->url, &same_page);
    g_autofree char *landed = same_page ? ls_url_normalize(fetch->target->url, NULL) : NULL;
    LsLinkId alias = landed ? ls_link_id(landed) : (LsLinkId){ "" };
    reading->fetched.alias_of = alias.text;
    reading->fetched.truncated |= !reading->error && fetch->response->state == LS_BODY_CUT;
    finish(fetch, reading);
}

static void finish_by_status(Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    LsReading *verdict = ls_verdict_on_status(response->status);
    if (verdict->passing) {
        bool unsaid = response->status == 429 && response->retry_after == 0;
        fetch->retry_after = unsaid ? DEFAULT_REST : response->retry_after;
        (fetch->want == WANT_PICTURE ? ls_hosts_rest_aside : ls_hosts_rest)(
            fetch->target->host, MIN(fetch->retry_after, LONGEST_REST));
    }
    finish(fetch, verdict);
}

/* Bot checks come with all sorts of statuses, and no retry gets past them. */
static void on_error_page_read(LsReading *reading, void *fetch)
{
    if (reading->article && reading->article->kind == LS_PAGE_CHALLENGE) {
        finish(fetch, reading);
        return;
    }
    ls_reading_free(reading);
    finish_by_status(fetch);
}

static void read_body(Fetch *fetch, LsReaderDone done)
{
    const LsDocument document = document_of(fetch);
    if (fetch->downloaded)
        fetch->downloaded(fetch->data);
    ls_reader_read(&document, fetch->lane, done, fetch);
}

static void take_page(Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    if (response->state == LS_BODY_SKIPPED) {
        finish(fetch, ls_reading_new(LS_OUTCOME_OK, NULL));
    } else if (response->state == LS_BODY_CUT && g_strcmp0(response->media_type, "application/pdf") == 0) {
        give_up(fetch, false, "the PDF is larger than %d MiB", LS_BODY_MAX_BYTES >> 20);
    } else if (response->body.bytes->len == 0) {
        give_up(fetch, false, "the site sent an empty page");
    } else {
        read_body(fetch, on_page_read);
    }
}

static void take_refusal(Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    bool settled = response->status == 404 || response->status == 410 || response->retry_after > 0;
    if (settled || response->state == LS_BODY_SKIPPED || response->body.bytes->len == 0)
        finish_by_status(fetch);
    else
        read_body(fetch, on_error_page_read);
}

static void take_picture(Fetch *fetch)
{
    if (fetch->response->status / 100 != 2)
        finish_by_status(fetch);
    else if (fetch->response->state == LS_BODY_CUT)
        give_up(fetch, false, "it is larger than %d MiB", LS_PICTURE_MAX_INPUT >> 20);
    else
        finish(fetch, ls_reading_new(LS_OUTCOME_OK, NULL));
}

static void take_feed(Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    if (response->status == 304) {
        finish(fetch, ls_reading_new(LS_OUTCOME_OK, NULL));
    } else if (response->status / 100 != 2) {
        finish_by_status(fetch);
    } else if (response->state == LS_BODY_CUT) {
        give_up(fetch, false, "it is larger than %d MiB", LS_SYNDICATION_MAX_MIB);
    } else {
        g_autofree char *etag = g_strdup(ls_session_header(fetch->session, "ETag"));
        fetch->validators = (LsValidators){ etag, ls_session_header(fetch->session, "Last-Modified") };
        fetch->document = document_of(fetch);
        finish(fetch, ls_reading_new(LS_OUTCOME_OK, NULL));
    }
}

/* Takes @target. */
static void start(Fetch plan, LsTarget *target)
{
    visit(g_memdup2(&plan, sizeof plan), target);
}

static void on_issuer(const LsFetchResult *result, void *data)
{
    Fetch *fetch = data;
    const LsReading *reading = result->reading;
    if (reading->error)
        give_up(fetch, reading->passing, "%s; its issuer's could not be fetched: %s", fetch->distrust,
                reading->error);
    else
        join_line(fetch);
}

static void take_issuer(Fetch *fetch)
{
    const LsResponse *response = fetch->response;
    const Fetch *waiting = fetch->data;
    if (response->status / 100 != 2)
        finish_by_status(fetch);
    else if (response->state == LS_BODY_CUT)
        give_up(fetch, false, "it is larger than %d KiB", MAX_ISSUER_BYTES >> 10);
    else if (!ls_session_add_issuer(waiting->session, response->body.bytes))
        give_up(fetch, false, "it is no certificate");
    else
        finish(fetch, ls_reading_new(LS_OUTCOME_OK, NULL));
}

/* Browsers fetch an intermediate certificate that a site leaves out, so its owner never notices. */
static bool seek_issuer(Fetch *fetch, const GError *error)
{
    bool may_seek = fetch->want != WANT_ISSUER && fetch->issuers < MAX_ISSUERS;
    const char *url = may_seek ? ls_session_missing_issuer(fetch->session) : NULL;
    LsTarget *target = url ? ls_target_new(NULL, url, NULL) : NULL;
    if (!target)
        return false;
    fetch->issuers++;
    g_free(fetch->distrust);
    fetch->distrust = g_strdup(error->message);
    start((Fetch){ WANT_ISSUER, fetch->link, fetch->lane, .done = on_issuer, .data = fetch }, target);
    return true;
}

static void give_up_on_error(Fetch *fetch, const GError *error)
{
    fetch->unreachable = error->code == LS_ERROR_TRANSIENT;
    give_up(fetch, fetch->unreachable || error->code == LS_ERROR_TOO_LARGE, "%s", error->message);
}

static void take_error(Fetch *fetch, const GError *error)
{
    /* Memory comes free within seconds, which is far sooner than the first retry. */
    bool no_memory = error->code == LS_ERROR_TOO_LARGE;
    if (no_memory && fetch->restarts < MAX_RESTARTS)
        ls_loop_later(g_random_int_range(500, 1500) << fetch->restarts++, join_line, fetch);
    else if (ls_session_stop_decoding(fetch->session))
        join_line(fetch);
    else if (!seek_issuer(fetch, error))
        give_up_on_error(fetch, error);
}

/* Cloudflare and AWS WAF label their challenges. */
static bool is_labelled_challenge(LsSession *session)
{
    return g_strcmp0(ls_session_header(session, "cf-mitigated"), "challenge") == 0 ||
           ls_session_header(session, "x-amzn-waf-action");
}

static void on_response(const LsResponse *response, const GError *error, void *data)
{
    Fetch *fetch = data;
    if (fetch->want == WANT_PICTURE)
        ls_hosts_leave_aside(fetch->target->host);
    else
        ls_hosts_leave(fetch->target->host, fetch->lane);
    fetch->response = response;
    if (!response) {
        take_error(fetch, error);
        return;
    }
    if (is_labelled_challenge(fetch->session)) {
        LsArticle *challenge = ls_article_new();
        challenge->kind = LS_PAGE_CHALLENGE;
        finish(fetch, ls_reading_from_article(challenge));
        return;
    }
    const char *location = ls_session_header(fetch->session, "Location");
    if (response->status / 100 == 3 && location)
        follow_location(fetch, location);
    else if (fetch->want == WANT_ISSUER)
        take_issuer(fetch);
    else if (fetch->want == WANT_PICTURE)
        take_picture(fetch);
    else if (fetch->want == WANT_FEED)
        take_feed(fetch);
    else if (response->status / 100 != 2)
        take_refusal(fetch);
    else if (!follow_refresh_header(fetch))
        take_page(fetch);
}

static void start_at(Fetch plan, const LsTarget *from, const char *url)
{
    g_autoptr(GError) error = NULL;
    LsTarget *target = ls_target_new(from, url, &error);
    if (target)
        start(plan, target);
    else
        give_up(g_memdup2(&plan, sizeof plan), false, "%s", error->message);
}

void ls_fetch(const LsLink *link, LsLane lane, LsFetchDownloaded downloaded, LsFetchDone done, void *data)
{
    start_at((Fetch){ WANT_LINK, link, lane, .downloaded = downloaded, .done = done, .data = data }, NULL,
             link->url);
}

void ls_fetch_further(const LsLink *link, const char *url, LsLane lane, LsFetchDone done, void *data)
{
    g_autoptr(LsTarget) saved = ls_target_new(NULL, link->url, NULL);
    start_at((Fetch){ WANT_PAGE, link, lane, .done = done, .data = data }, saved, url);
}

void ls_fetch_picture(const LsLink *link, const char *url, LsLane lane, LsFetchDone done, void *data)
{
    g_autoptr(LsTarget) saved = ls_target_new(NULL, link->url, NULL);
    start_at((Fetch){ WANT_PICTURE, link, lane, .done = done, .data = data }, saved, url);
}

void ls_fetch_feed(const LsLink *link, const LsValidators *known, LsLane lane, LsFetchDone done, void *data)
{
    start_at((Fetch){ WANT_FEED, link, lane, .validators = *known, .done = done, .data = data }, NULL,
             link->url);
}

void ls_fetch_init(void)
{
    guint at_once = ls_setting_number("LIFESTREAM_FETCH_HOST_CONCURRENCY");
    guint share = ls_setting_number("LIFESTREAM_FETCH_CONCURRENCY") / 2;
    ls_hosts_init(&(LsHostRules){
        .at_once = at_once,
        .gap = ls_setting_number("LIFESTREAM_FETCH_HOST_GAP_MS") * G_TIME_SPAN_MILLISECOND,
        /* So that links from many hosts which all redirect to a slow one leave room for the rest. */
        .bulk_line = MAX(share, at_once),
    });
    ls_routes_init();
}
