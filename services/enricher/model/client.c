#include "services/enricher/model/client.h"

#include "common/config.h"
#include "common/error.h"
#include "common/http.h"
#include "common/text.h"
#include "meaning/provider.h"
#include "services/enricher/model/prompt.h"

#include <string.h>

#define CONNECT_SECONDS 5L
#define REPLY_BYTES (1 << 20)
#define SHORTEST_EXCERPT 400
#define SMALLEST_CAP 200

static const char trivial_page[] = "Moss\n\nMoss is a small green plant that grows slowly on damp walls.";

/* A call that doubts its page may go through the last three in turn. */
typedef enum {
    ASKING,
    ASKING_TO_DOUBT,
    TRYING_TRIVIAL,
    ASKING_AGAIN,
} Stage;

typedef struct {
    char *excerpt;
    GPtrArray *tags;
    Stage stage;
    LsDialect dialect;
    bool tried_other_cap; /* the other name for max_tokens */
    guint wanted_cap;     /* the dialect's is lower only because the server refused this one */
    guint exhausted_cap;  /* the highest that the model has used up without answering, or 0 */
    LsHeaderList *headers;
    LsHttpBody body;
    LsReplied replied;
    void *data;
} Call;

/* What last got an answer. Only success teaches, so one odd page cannot spoil it for the others. */
static LsDialect learnt = { .cap = LS_ANSWER_TOKENS };

static void send_request(Call *call);

static LsReply read_failure(CURL *transfer, CURLcode result)
{
    long sent = 0;
    curl_easy_getinfo(transfer, CURLINFO_REQUEST_SIZE, &sent);
    if (result == CURLE_WRITE_ERROR)
        return (LsReply){ LS_REPLY_BAD_ANSWER, .reason = g_strdup("the model's reply is larger than 1 MiB") };
    if (sent && result == CURLE_OPERATION_TIMEDOUT)
        return (LsReply){ LS_REPLY_BROKE, .reason = g_strdup_printf(
                                              "the model did not answer within LIFESTREAM_LLM_TIMEOUT (%u s)",
                                              ls_setting_number("LIFESTREAM_LLM_TIMEOUT")) };
    return (LsReply){ sent ? LS_REPLY_BROKE : LS_REPLY_AWAY,
                      .reason = g_strdup_printf("cannot reach the model; check that its server runs at "
                                                "LIFESTREAM_LLM_URL (%s)",
                                                curl_easy_strerror(result)) };
}

static LsReply read_transfer(const Call *call, CURL *transfer, CURLcode result)
{
    if (result != CURLE_OK)
        return read_failure(transfer, result);
    long status = 0;
    curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
    LsReply reply = ls_reply_read(status, call->body.bytes->str, ls_setting("LIFESTREAM_LLM_KEY"));
    /* Copied, because libcurl reuses the memory for the next header. */
    g_autofree char *milliseconds = g_strdup(ls_http_header(transfer, "retry-after-ms"));
    reply.retry_after =
        ls_reply_delay(milliseconds, ls_http_header(transfer, "Retry-After"), g_get_real_time());
    return reply;
}

/* The prompt and the answer share the model's context, so a shorter text may leave room for the whole cap. */
static bool halve_excerpt(Call *call)
{
    size_t length = strlen(call->excerpt);
    if (length <= SHORTEST_EXCERPT)
        return false;
    call->excerpt[ls_text_fit(call->excerpt, length / 2)] = '\0';
    call->dialect.cap = call->wanted_cap;
    return true;
}

/* A refusal costs nothing, so the steps are small. */
static bool lower_cap(Call *call, guint least)
{
    guint lower = call->dialect.cap * 3 / 4;
    if (lower <= MAX(least, call->exhausted_cap))
        return false;
    call->dialect.cap = lower;
    return true;
}

static bool ask_for_less(Call *call)
{
    return lower_cap(call, LS_ANSWER_TOKENS) || halve_excerpt(call) || lower_cap(call, SMALLEST_CAP);
}

static bool give_more_room(Call *call)
{
    call->exhausted_cap = call->dialect.cap;
    if (call->wanted_cap == LS_REASONING_TOKENS)
        return call->dialect.cap < call->wanted_cap && halve_excerpt(call);
    call->dialect.cap = call->wanted_cap = LS_REASONING_TOKENS;
    return true;
}

/* Changes the request so that it may fare better; false if nothing is left to try. */
static bool adapt(Call *call, LsReplyKind kind)
{
    /* A server that took a lower cap knows its name, so it objects to the number. */
    if (kind == LS_REPLY_TOO_LONG || (kind == LS_REPLY_TOKEN_FIELD && call->exhausted_cap))
        return ask_for_less(call);
    if (kind == LS_REPLY_OUT_OF_ROOM)
        return give_more_room(call);

    LsDialect *dialect = &call->dialect;
    if (kind == LS_REPLY_TOKEN_FIELD && !call->tried_other_cap) {
        dialect->says_completion_tokens = !dialect->says_completion_tokens;
        call->tried_other_cap = true;
    } else if ((kind == LS_REPLY_REJECTED || kind == LS_REPLY_TOKEN_FIELD) &&
               dialect->format < LS_FORMAT_NONE) {
        dialect->format++;
    } else {
        return false;
    }
    return true;
}

/* Whether there is another request to make in finding out who is to blame. */
static bool weigh_doubt(Call *call, LsReply *reply)
{
    bool broke = reply->kind == LS_REPLY_BROKE;
    if (call->stage == ASKING_AGAIN && broke)
        reply->kind = LS_REPLY_BAD_ANSWER;
    if ((call->stage == ASKING_TO_DOUBT && broke && !reply->retry_after) ||
        (call->stage == TRYING_TRIVIAL && !ls_reply_means_waiting(reply))) {
        call->stage++;
        return true;
    }
    return false;
}

static void free_call(Call *call)
{
    g_free(call->excerpt);
    g_ptr_array_unref(call->tags);
    curl_slist_free_all(call->headers);
    g_string_free(call->body.bytes, true);
    g_free(call);
}

static void on_transferred(CURL *transfer, CURLcode result, void *data)
{
    Call *call = data;
    g_auto(LsReply) reply = read_transfer(call, transfer, result);
    curl_easy_cleanup(transfer);
    if (reply.answer) {
        learnt = call->dialect;
        learnt.cap = MAX(learnt.cap, LS_ANSWER_TOKENS);
    }
    if (adapt(call, reply.kind) || weigh_doubt(call, &reply)) {
        send_request(call);
        return;
    }
    call->replied(&reply, call->data);
    free_call(call);
}

/* Redirects are not followed, so the key and the page go only where the user said. */
static void send_request(Call *call)
{
    g_autofree char *url = ls_provider_url(ls_setting("LIFESTREAM_LLM_URL"), "chat/completions");
    g_autofree char *request =
        ls_prompt_request(ls_setting("LIFESTREAM_LLM_MODEL"), call->dialect,
                          call->stage == TRYING_TRIVIAL ? trivial_page : call->excerpt, call->tags);
    CURL *transfer = curl_easy_init();
    curl_easy_setopt(transfer, CURLOPT_URL, url);
    curl_easy_setopt(transfer, CURLOPT_COPYPOSTFIELDS, request);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, call->headers);
    ls_http_prepare(transfer, CONNECT_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, (long)ls_setting_number("LIFESTREAM_LLM_TIMEOUT"));
    curl_easy_setopt(transfer, CURLOPT_TCP_KEEPALIVE, 1L);
    g_string_truncate(call->body.bytes, 0);
    ls_http_collect(transfer, &call->body);
    ls_http_start(transfer, on_transferred, call);
}

void ls_client_ask(const char *excerpt, GPtrArray *tags, bool doubts_page, LsReplied replied, void *data)
{
    Call *call = g_new(Call, 1);
    *call = (Call){ .excerpt = g_strdup(excerpt),
                    .tags = g_ptr_array_ref(tags),
                    .stage = doubts_page ? ASKING_TO_DOUBT : ASKING,
                    .dialect = learnt,
                    .wanted_cap = learnt.cap,
                    .headers = ls_provider_headers(ls_setting("LIFESTREAM_LLM_KEY")),
                    .body = { g_string_new(NULL), REPLY_BYTES },
                    .replied = replied,
                    .data = data };
    send_request(call);
}

static void keep_reply(LsReply *reply, void *kept)
{
    *(LsReply *)kept = *reply;
    *reply = (LsReply){ 0 };
}

char *ls_client_check(GError **error)
{
    g_autoptr(GPtrArray) no_tags = g_ptr_array_new();
    g_auto(LsReply) reply = { 0 };
    gint64 started = g_get_monotonic_time();
    ls_client_ask(trivial_page, no_tags, false, keep_reply, &reply);
    while (!reply.answer && !reply.reason)
        g_main_context_iteration(NULL, true);
    if (reply.answer)
        return g_strdup_printf("the model %s answered in %.1f s", ls_setting("LIFESTREAM_LLM_MODEL"),
                               (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_SECOND);
    ls_fail(error, LS_ERROR_FAILED, "%s%s", reply.reason,
            ls_reply_is_bad_answer(&reply) ? "; try another LIFESTREAM_LLM_MODEL" : "");
    return NULL;
}
