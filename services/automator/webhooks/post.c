#include "services/automator/webhooks/post.h"

#include "common/http.h"
#include "services/automator/webhooks/message.h"

#define CONNECT_SECONDS 10L
#define TOTAL_SECONDS 20L
/* An answer is read only so that its connection can be used again. */
#define MAX_ANSWER_BYTES ((size_t)64 * 1024)

struct LsPost {
    CURLM *multi;
    CURL *transfer;
    LsHeaderList *headers;
    size_t answer_bytes;
};

static size_t discard(char *bytes, size_t size, size_t count, void *data)
{
    LsPost *post = data;
    post->answer_bytes += count;
    return post->answer_bytes > MAX_ANSWER_BYTES ? 0 : count;
}

static LsHeaderList *make_headers(const LsWebhook *webhook, const char *event_id, const char *body)
{
    gint64 timestamp = g_get_real_time() / G_USEC_PER_SEC;
    g_autofree char *seconds = g_strdup_printf("%" G_GINT64_FORMAT, timestamp);
    g_autofree char *signature = ls_webhook_signature(webhook->secret, event_id, timestamp, body);
    LsHeaderList *headers = curl_slist_append(NULL, "Expect:");
    headers = ls_http_add_header(headers, "Content-Type", "application/json");
    headers = ls_http_add_header(headers, "webhook-id", event_id);
    headers = ls_http_add_header(headers, "webhook-timestamp", seconds);
    return ls_http_add_header(headers, "webhook-signature", signature);
}

LsPost *ls_post_start(CURLM *multi, const LsWebhook *webhook, const char *event_id, const char *body,
                      void *owner)
{
    CURL *transfer = curl_easy_init();
    LsPost *post = g_new(LsPost, 1);
    *post = (LsPost){ multi, transfer, make_headers(webhook, event_id, body) };
    curl_easy_setopt(transfer, CURLOPT_URL, webhook->settings->url);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, post->headers);
    curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS, body);
    ls_http_prepare(transfer, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, TOTAL_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(transfer, CURLOPT_WRITEDATA, post);
    curl_easy_setopt(transfer, CURLOPT_PRIVATE, owner);
    curl_multi_add_handle(multi, transfer);
    return post;
}

/* The status decides, however the rest of the answer went. */
static LsAttempt judge(CURL *transfer, CURLcode result)
{
    long status = 0;
    long request_bytes = 0;
    curl_off_t asked_seconds = 0;
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(transfer, CURLINFO_REQUEST_SIZE, &request_bytes);
    curl_easy_getinfo(transfer, CURLINFO_RETRY_AFTER, &asked_seconds);
    LsAttempt attempt = { .delivered = status / 100 == 2,
                          .offered = request_bytes > 0,
                          .http_status = (unsigned)status,
                          .asked_wait = CLAMP(asked_seconds, 0, G_MAXINT) * G_TIME_SPAN_SECOND };
    if (status < 200)
        g_snprintf(attempt.reason, sizeof attempt.reason, "no answer (%s)", curl_easy_strerror(result));
    else if (!attempt.delivered)
        g_snprintf(attempt.reason, sizeof attempt.reason, "it answered HTTP %ld%s", status,
                   status / 100 == 3 ? ", and redirects are not followed" : "");
    return attempt;
}

LsAttempt ls_post_finish(LsPost *post, CURLcode result)
{
    LsAttempt attempt = judge(post->transfer, result);
    curl_multi_remove_handle(post->multi, post->transfer);
    curl_easy_cleanup(post->transfer);
    curl_slist_free_all(post->headers);
    g_free(post);
    return attempt;
}
