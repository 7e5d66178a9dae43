#include "services/fetcher/session.h"

#include "common/config.h"
#include "common/error.h"
#include "services/fetcher/headers.h"
#include "services/fetcher/issuers.h"
#include "services/fetcher/route.h"

#define PDF_MAGIC "%PDF-"

enum {
    CONNECT_SECONDS = 15
};

struct LsSession {
    CURL *transfer;
    LsRoute *route;
    char message[CURL_ERROR_SIZE];
    gint64 time_left;
    gint64 started_at;

    CURLcode result;
    LsResponse response;
    bool head_read;
    bool over_budget;
    size_t file_limit; /* 0 unless a file of any type is wanted */
    LsHeaderList *feed_headers;
    LsIssuers *issuers;
    bool undecoded;
    LsResponded responded;
    void *data;
};

const char *ls_session_header(LsSession *session, const char *name)
{
    return ls_http_header(session->transfer, name);
}

static void read_head(LsSession *session)
{
    if (session->head_read)
        return;
    session->head_read = true;
    long status = 0;
    const char *content_type = NULL;
    curl_off_t seconds = 0;
    curl_easy_getinfo(session->transfer, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(session->transfer, CURLINFO_CONTENT_TYPE, &content_type);
    curl_easy_getinfo(session->transfer, CURLINFO_RETRY_AFTER, &seconds);
    session->response.status = status;
    session->response.media_type = ls_header_media_type(content_type);
    session->response.charset = ls_header_charset(content_type);
    session->response.retry_after = CLAMP(seconds, 0, G_MAXINT) * G_TIME_SPAN_SECOND;
}

static bool holds_text(const char *media_type)
{
    static const char *const documents[] = { "application/xhtml+xml", "application/pdf", NULL };
    if (!media_type || g_strv_contains(documents, media_type))
        return true;
    return g_str_has_prefix(media_type, "text/") && !g_str_equal(media_type, "text/event-stream");
}

/* Servers give PDFs all sorts of types, so a body of another type gets to show its first bytes. */
static bool is_wanted(LsResponse *response)
{
    const GString *bytes = response->body.bytes;
    if (holds_text(response->media_type) || bytes->len < strlen(PDF_MAGIC))
        return true;
    if (!g_str_has_prefix(bytes->str, PDF_MAGIC))
        return false;
    g_free(response->media_type);
    response->media_type = g_strdup("application/pdf");
    return true;
}

/* Returning less than it was given ends the transfer. */
static size_t on_bytes(const char *bytes, size_t size, size_t count, void *data)
{
    LsSession *session = data;
    LsResponse *response = &session->response;
    read_head(session);
    size_t limit = response->status / 100 == 2 ? LS_BODY_MAX_BYTES : LS_BODY_SMALL_BYTES;
    limit = session->file_limit ? session->file_limit : limit;
    size_t taken = MIN(count, limit - response->body.bytes->len);
    if (!ls_body_append(&response->body, bytes, taken))
        session->over_budget = true;
    else if (!session->file_limit && !is_wanted(response))
        response->state = LS_BODY_SKIPPED;
    else if (taken < count)
        response->state = LS_BODY_CUT;
    else
        return count;
    return CURL_WRITEFUNC_ERROR;
}

static bool may_pass(CURLcode result)
{
    switch (result) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_BAD_CONTENT_ENCODING:
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
    case CURLE_WEIRD_SERVER_REPLY:
        return false;
    default:
        return true;
    }
}

static bool check_result(LsSession *session, CURLcode result, GError **error)
{
    if (session->over_budget)
        return ls_fail(error, LS_ERROR_TOO_LARGE, "too many large pages were being downloaded at once");
    /* Of a redirect or a refusal, the head says all that matters. */
    if (result == CURLE_OK || session->response.state != LS_BODY_WHOLE || session->response.status >= 300)
        return true;
    if (!ls_route_was_permitted(session->route, error))
        return false;
    const char *plainly = result == CURLE_PEER_FAILED_VERIFICATION
                              ? "the site's TLS certificate is not trusted: "
                          : result == CURLE_SSL_CONNECT_ERROR ? "no secure connection could be made: "
                                                              : "";
    return ls_fail(error, may_pass(result) ? LS_ERROR_TRANSIENT : LS_ERROR_INVALID, "%s%s", plainly,
                   *session->message ? session->message : curl_easy_strerror(result));
}

static void on_done(CURL *transfer, CURLcode result, void *data)
{
    LsSession *session = data;
    session->time_left -= g_get_monotonic_time() - session->started_at;
    session->result = result;
    read_head(session);
    if (!session->file_limit && !holds_text(session->response.media_type))
        session->response.state = LS_BODY_SKIPPED;
    g_autoptr(GError) error = NULL;
    bool ok = check_result(session, result, &error);
    session->responded(ok ? &session->response : NULL, error, session->data);
}

static void on_route(GError *error, void *data)
{
    LsSession *session = data;
    if (error) {
        session->responded(NULL, error, session->data);
        g_error_free(error);
        return;
    }
    session->started_at = g_get_monotonic_time();
    curl_easy_setopt(session->transfer, CURLOPT_TIMEOUT_MS,
                     (long)MAX(session->time_left / G_TIME_SPAN_MILLISECOND, 1));
    ls_http_start(session->transfer, on_done, session);
}

static void forget_response(LsSession *session)
{
    g_free(session->response.media_type);
    g_free(session->response.charset);
    ls_body_empty(&session->response.body);
    session->response = (LsResponse){ .body = session->response.body };
    session->result = CURLE_OK;
    session->head_read = false;
    session->over_budget = false;
    session->message[0] = '\0';
    g_clear_pointer(&session->route, ls_route_free);
}

static void set_credentials(CURL *transfer, const char *userinfo)
{
    const char *colon = userinfo ? userinfo + strcspn(userinfo, ":") : NULL;
    g_autofree char *user = userinfo ? g_uri_unescape_segment(userinfo, colon, NULL) : NULL;
    g_autofree char *password = user ? g_uri_unescape_string(colon + (*colon == ':'), NULL) : NULL;
    curl_easy_setopt(transfer, CURLOPT_USERNAME, user);
    curl_easy_setopt(transfer, CURLOPT_PASSWORD, password);
}

void ls_session_get(LsSession *session, const LsTarget *target)
{
    forget_response(session);
    curl_easy_setopt(session->transfer, CURLOPT_URL, target->url);
    set_credentials(session->transfer, target->userinfo);
    session->route = ls_route_new(session->transfer, target, on_route, session);
}

void ls_session_want_file(LsSession *session, size_t limit)
{
    session->file_limit = limit;
}

void ls_session_want_picture(LsSession *session, const LsTarget *picture, const char *page_url)
{
    /* Of a site that offers a choice, these lose least in being stored. */
    static LsHeaderList *headers;
    if (!headers)
        headers = curl_slist_append(NULL, "Accept: image/jpeg,image/png,image/gif,image/*;q=0.8,*/*;q=0.5");
    curl_easy_setopt(session->transfer, CURLOPT_HTTPHEADER, headers);
    g_autoptr(LsTarget) page = ls_target_new(NULL, page_url, NULL);
    g_autofree char *origin =
        page && (picture->secure || !page->secure)
            ? g_strconcat(page->secure ? "https://" : "http://", page->authority, "/", NULL)
            : NULL;
    curl_easy_setopt(session->transfer, CURLOPT_REFERER, origin);
}

void ls_session_want_feed(LsSession *session, const LsValidators *known)
{
    LsHeaderList *headers =
        ls_http_add_header(NULL, "Accept",
                           "application/atom+xml,application/rss+xml,application/feed+json,"
                           "application/xml;q=0.9,text/xml;q=0.9,*/*;q=0.8");
    headers = ls_http_add_header(headers, "If-None-Match", known->etag);
    headers = ls_http_add_header(headers, "If-Modified-Since", known->last_modified);
    curl_easy_setopt(session->transfer, CURLOPT_HTTPHEADER, headers);
    curl_slist_free_all(session->feed_headers);
    session->feed_headers = headers;
}

bool ls_session_stop_decoding(LsSession *session)
{
    if (session->result != CURLE_BAD_CONTENT_ENCODING || session->undecoded ||
        !ls_header_has_unknown_coding(ls_session_header(session, "Content-Encoding")))
        return false;
    session->undecoded = true;
    curl_easy_setopt(session->transfer, CURLOPT_ACCEPT_ENCODING, NULL);
    return true;
}

const char *ls_session_missing_issuer(const LsSession *session)
{
    return session->result == CURLE_PEER_FAILED_VERIFICATION ? ls_issuers_missing(session->issuers) : NULL;
}

bool ls_session_add_issuer(LsSession *session, const GString *file)
{
    return ls_issuers_add(session->issuers, file->str, file->len);
}

static void set_request_options(CURL *transfer)
{
    static LsHeaderList *headers;
    if (!headers)
        headers = curl_slist_append(NULL, "Accept: text/html,application/xhtml+xml,*/*;q=0.8");
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, ls_setting("LIFESTREAM_FETCH_USER_AGENT"));
    curl_easy_setopt(transfer, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(transfer, CURLOPT_COOKIEFILE, "");
    curl_easy_setopt(transfer, CURLOPT_PATH_AS_IS, 1L);
}

static void set_connection_options(CURL *transfer)
{
    curl_easy_setopt(transfer, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(transfer, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    /* Or a timeout would hold the main loop until a slow name lookup has returned. */
    curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
    /* With a folder of authorities beside the bundle, libcurl parses the bundle anew for each connection. */
    curl_easy_setopt(transfer, CURLOPT_CAPATH, NULL);
    const char *authorities = ls_setting("LIFESTREAM_FETCH_CA_FILE");
    if (authorities) {
        curl_easy_setopt(transfer, CURLOPT_CAINFO, authorities);
        curl_easy_setopt(transfer, CURLOPT_PROXY_CAINFO, authorities);
    }
}

LsSession *ls_session_new(LsLane lane, LsResponded responded, void *data)
{
    LsSession *session = g_new(LsSession, 1);
    *session = (LsSession){
        .transfer = curl_easy_init(),
        .time_left = ls_setting_number("LIFESTREAM_FETCH_TIMEOUT") * G_TIME_SPAN_SECOND,
        .response.body = ls_body_new(lane),
        .responded = responded,
        .data = data,
    };
    set_request_options(session->transfer);
    set_connection_options(session->transfer);
    session->issuers = ls_issuers_new(session->transfer);
    curl_easy_setopt(session->transfer, CURLOPT_ERRORBUFFER, session->message);
    curl_easy_setopt(session->transfer, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(session->transfer, CURLOPT_WRITEDATA, session);
    return session;
}

void ls_session_free(LsSession *session)
{
    curl_easy_cleanup(session->transfer);
    curl_slist_free_all(session->feed_headers);
    ls_issuers_unref(session->issuers);
    forget_response(session);
    ls_body_clear(&session->response.body);
    g_free(session);
}
