#include "meaning/api.h"

#include "common/config.h"
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "meaning/provider.h"
#include "meaning/vector.h"

#include <string.h>

#define CONNECT_SECONDS 5L
#define LIVE_SECONDS 3L
#define BULK_SECONDS 120L
#define MOST_DIMENSIONS 8192
#define ANSWER_BYTES (16 << 20)
#define SHORTEST_CUT 100
#define COMPLAINT_BYTES 300

static bool fail_as_told(long status, const char *complaint, GError **error)
{
    bool too_long = strstr(complaint, "too large to process") != NULL; /* a 500, from llama.cpp */
    LsError code = LS_ERROR_FAILED;
    const char *headline = "no such embedding model there; check LIFESTREAM_EMBED_MODEL, and that "
                           "LIFESTREAM_EMBED_URL ends in /v1";
    if (status == 401 || status == 403) {
        headline = "the embeddings API refuses the key; check LIFESTREAM_EMBED_KEY";
    } else if (status == 402 || status == 429) {
        code = LS_ERROR_TRANSIENT;
        headline = "the embeddings API's rate limit or quota is reached";
    } else if (status == 408 || (status >= 500 && !too_long)) {
        code = LS_ERROR_TRANSIENT;
        headline = "the embeddings API is unavailable";
    } else if (status == 400 || status == 413 || status == 422 || too_long) {
        code = LS_ERROR_INVALID;
        headline = "the embeddings API rejected the request";
    }
    g_autofree char *start = g_strndup(complaint, (gsize)COMPLAINT_BYTES * 10);
    g_autofree char *hidden = ls_provider_hide_key(start, ls_text_or(ls_setting("LIFESTREAM_EMBED_KEY"), ""));
    g_autofree char *quoted = ls_text_printable(hidden);
    quoted[ls_text_fit(quoted, COMPLAINT_BYTES)] = '\0';
    return ls_fail(error, code, "%s (HTTP %ld%s%s)", headline, status, *quoted ? ": " : "", quoted);
}

static GBytes *read_vector(const json_t *numbers)
{
    size_t count = json_array_size(numbers);
    if (count > MOST_DIMENSIONS)
        return NULL;
    g_autofree float *values = g_new(float, count);
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(numbers, i)))
            return NULL;
        values[i] = (float)json_number_value(json_array_get(numbers, i));
    }
    return ls_vector_pack(values, count);
}

/* Items may come in any order. Some providers leave out an index, and then mean the item's place. */
static const json_t *item_for(const json_t *items, guint text)
{
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *index = json_object_get(json_array_get(items, i), "index");
        if ((json_is_integer(index) ? json_integer_value(index) : (json_int_t)i) == text)
            return json_array_get(items, i);
    }
    return NULL;
}

bool ls_embed_api_read(long status, const char *body, guint count, GPtrArray *vectors, GError **error)
{
    g_autofree char *text = g_utf8_make_valid(body, -1);
    g_autoptr(json_t) answer = ls_json_parse_answer(text, NULL);
    const json_t *items = json_object_get(answer, "data");
    if (status != 200 || !json_is_array(items))
        return fail_as_told(status, ls_text_or(ls_provider_complaint(answer), text), error);
    if (json_array_size(items) != count)
        return ls_fail(error, LS_ERROR_FAILED, "the embeddings API answered %u texts with %zu vectors", count,
                       json_array_size(items));
    for (guint i = 0; i < count; i++) {
        GBytes *vector = read_vector(json_object_get(item_for(items, i), "embedding"));
        if (!vector)
            return ls_fail(error, LS_ERROR_FAILED,
                           "the embeddings API sent something other than a vector of 1 to %d numbers",
                           MOST_DIMENSIONS);
        g_ptr_array_add(vectors, vector);
        if (g_bytes_get_size(vector) != g_bytes_get_size(vectors->pdata[0]))
            return ls_fail(error, LS_ERROR_FAILED, "the embeddings API sent vectors of different lengths");
    }
    return true;
}

static char *make_request(const char *const *texts, guint count)
{
    json_t *input = json_array();
    for (guint i = 0; i < count; i++) {
        /* Providers refuse a whole request for one empty text. */
        g_autofree char *text = g_utf8_make_valid(ls_text_or(texts[i], " "), -1);
        json_array_append_new(input, json_string(text));
    }
    g_autoptr(json_t) request = json_pack("{s:s, s:o, s:s}", "model", ls_setting("LIFESTREAM_EMBED_MODEL"),
                                          "input", input, "encoding_format", "float");
    return ls_json_dump(request);
}

/* Redirects are not followed, so the key and the texts go only where the user said. */
static bool post(const char *const *texts, guint count, LsLane lane, GPtrArray *vectors, GError **error)
{
    g_autofree char *url = ls_provider_url(ls_setting("LIFESTREAM_EMBED_URL"), "embeddings");
    g_autofree char *request = make_request(texts, count);
    g_autoptr(GString) body = g_string_new(NULL);
    LsHeaderList *headers = ls_provider_headers(ls_setting("LIFESTREAM_EMBED_KEY"));
    g_autoptr(CURL) transfer = curl_easy_init();
    curl_easy_setopt(transfer, CURLOPT_URL, url);
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, request);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, headers);
    ls_http_prepare(transfer, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, lane == LS_LANE_LIVE ? LIVE_SECONDS : BULK_SECONDS);
    ls_http_collect(transfer, &(LsHttpBody){ body, ANSWER_BYTES });
    CURLcode result = curl_easy_perform(transfer);
    curl_slist_free_all(headers);
    if (result == CURLE_WRITE_ERROR)
        return ls_fail(error, LS_ERROR_FAILED, "the embeddings API's answer is larger than %d MiB",
                       ANSWER_BYTES >> 20);
    if (result != CURLE_OK)
        return ls_fail(error, LS_ERROR_TRANSIENT,
                       "the embeddings API did not answer; check that it runs at LIFESTREAM_EMBED_URL (%s)",
                       curl_easy_strerror(result));
    long status = 0;
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
    return ls_embed_api_read(status, body->str, count, vectors, error);
}

/* Providers limit how many texts they take and how long each is, and have no common way to say so. After a
 * refusal we ask for less, so that one long page does not hold up the rest for ever. */
bool ls_embed_api_ask(const char *const *texts, guint count, LsLane lane, GPtrArray *vectors, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (post(texts, count, lane, vectors, &refusal))
        return true;
    size_t half = strlen(texts[0]) / 2;
    if (refusal->code != LS_ERROR_INVALID || (count == 1 && half < SHORTEST_CUT)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    if (count > 1)
        return ls_embed_api_ask(texts, count / 2, lane, vectors, error) &&
               ls_embed_api_ask(texts + count / 2, count - count / 2, lane, vectors, error);
    g_autofree char *start = g_strndup(texts[0], ls_text_fit(texts[0], half));
    return ls_embed_api_ask((const char *[]){ start }, 1, lane, vectors, error);
}
