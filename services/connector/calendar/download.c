#include "services/connector/calendar/download.h"

#include "common/error.h"
#include "common/http.h"
#include "reader/calendar/answer.h"
#include "services/connector/calendar/address.h"

#define CONNECT_SECONDS 10L
#define TOTAL_SECONDS 120L
#define MAX_REDIRECTS 5
#define LONGEST_PAUSE G_TIME_SPAN_HOUR
/* Google sends the whole calendar every time. */
#define BYTES_PER_SECOND 4096

static CURL *prepare(LsHeaderList *headers)
{
    CURL *transfer = curl_easy_init();
    ls_http_prepare(transfer, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(transfer, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, TOTAL_SECONDS);
    return transfer;
}

static bool follow(CURL *transfer, const char *first, GString *body, GError **error)
{
    g_autofree char *url = g_strdup(first);
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        g_string_truncate(body, 0);
        curl_easy_setopt(transfer, CURLOPT_URL, url);
        CURLcode result = curl_easy_perform(transfer);
        if (result == CURLE_WRITE_ERROR)
            return ls_fail(error, LS_ERROR_TOO_LARGE, "the calendar is larger than %d MiB",
                           LS_CALENDAR_MAX_MIB);
        if (result != CURLE_OK)
            return ls_fail(error, LS_ERROR_TRANSIENT, "no answer: %s", curl_easy_strerror(result));
        const char *next = NULL;
        curl_easy_getinfo(transfer, CURLINFO_REDIRECT_URL, &next);
        if (!next)
            return true;
        if (!ls_calendar_may_redirect(url, next))
            return ls_fail(error, LS_ERROR_FAILED, "the server redirects to another, and not by https");
        g_free(url);
        url = g_strdup(next);
    }
    return ls_fail(error, LS_ERROR_FAILED, "the server redirects more than %d times", MAX_REDIRECTS);
}

static bool refuse(long status, GError **error)
{
    if (status == 429)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the server asks for fewer requests (HTTP 429)");
    if (status >= 500)
        return ls_fail(error, LS_ERROR_TRANSIENT, "the server is failing (HTTP %ld)", status);
    return ls_fail(error, LS_ERROR_FAILED,
                   "the server answered HTTP %ld; the address in LIFESTREAM_CALENDARS may have been reset",
                   status);
}

bool ls_calendar_download(const char *url, const LsDownload *earlier, LsDownload *download, GError **error)
{
    g_autoptr(LsHeaderList) headers = curl_slist_append(NULL, "Accept: text/calendar, */*;q=0.5");
    if (earlier) {
        headers = ls_http_add_header(headers, "If-None-Match", earlier->etag);
        headers = ls_http_add_header(headers, "If-Modified-Since", earlier->modified);
    }
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(CURL) transfer = prepare(headers);
    ls_http_collect(transfer, &(LsHttpBody){ body, LS_CALENDAR_MAX_BYTES });
    bool answered = follow(transfer, url, body, error);
    curl_off_t asked = 0;
    curl_easy_getinfo(transfer, CURLINFO_RETRY_AFTER, &asked);
    gint64 seconds = MAX(asked, (gint64)body->len / BYTES_PER_SECOND);
    download->pause = MIN(seconds, LONGEST_PAUSE / G_TIME_SPAN_SECOND) * G_TIME_SPAN_SECOND;
    if (!answered)
        return false;

    long status = 0;
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
    if (status != 200)
        return (status == 304 && earlier) || refuse(status, error);
    download->etag = g_strdup(ls_http_header(transfer, "ETag"));
    download->modified = g_strdup(ls_http_header(transfer, "Last-Modified"));
    download->body = g_string_free_to_bytes(g_steal_pointer(&body));
    return true;
}

void ls_download_clear(LsDownload *download)
{
    g_clear_pointer(&download->body, g_bytes_unref);
    g_free(download->etag);
    g_free(download->modified);
}
