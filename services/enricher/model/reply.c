#include "services/enricher/model/reply.h"

#include "common/text.h"
#include "meaning/provider.h"
#include "services/enricher/plain.h"

#include <curl/curl.h>
#include <string.h>

#define MESSAGE_BYTES 4096
#define MESSAGE_CHARACTERS 300
#define SHORTEST_REAL_KEY 12 /* local servers take placeholders such as "ollama", which are also words */
#define LONGEST_DELAY (24 * G_TIME_SPAN_HOUR)

/* For a 4xx, the first row with one of its signs anywhere in the error decides. */
static const struct {
    LsReplyKind kind;
    long status; /* 0 for any */
    const char *signs[9];
} meanings[] = {
    { LS_REPLY_NO_QUOTA, 402, { "" } },
    { LS_REPLY_NO_QUOTA,
      0,
      { "insufficient_quota", "credit_balance", "credit balance", "spend_limit", "spending limit",
        "usage_limit", "usage limit", "hard_limit" } },
    { LS_REPLY_RATE_LIMITED, 429, { "" } },
    { LS_REPLY_WRONG_KEY, 401, { "" } },
    { LS_REPLY_WITHHELD, 0, { "content_filter", "content_policy", "moderation", "flagged" } },
    { LS_REPLY_WRONG_KEY, 403, { "" } },
    { LS_REPLY_WRONG_KEY,
      0,
      { "api key", "api_key", "api-key", "authorization header", "location is not supported" } },
    { LS_REPLY_OUT_OF_ROOM, 0, { "output limit was reached" } },
    { LS_REPLY_TOO_LONG, 413, { "" } },
    { LS_REPLY_TOO_LONG,
      0,
      { "context_size", "context size", "context_length", "context length", "context window",
        "prompt is too long", "input token count", "maximum model length", "is too large" } },
    { LS_REPLY_REJECTED, 404, { "requested parameters" } },
    { LS_REPLY_NOT_FOUND, 404, { "" } },
    { LS_REPLY_NOT_FOUND, 405, { "" } },
    { LS_REPLY_NOT_FOUND,
      0,
      { "model_not_found", "not a valid model", "invalid model", "model not found", "unknown model",
        "no models loaded" } },
    { LS_REPLY_AWAY, 408, { "" } },
    { LS_REPLY_AWAY, 409, { "" } },
    { LS_REPLY_TOKEN_FIELD, 0, { "max_tokens", "max_completion_tokens" } },
};

static LsReplyKind classify(long status, const char *error)
{
    if (status >= 500)
        return status == 503 || status == 529 ? LS_REPLY_AWAY : LS_REPLY_BROKE;
    if (status < 400)
        return LS_REPLY_NOT_FOUND;
    g_autofree char *lower = g_ascii_strdown(error, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(meanings[i].signs) && meanings[i].signs[j]; j++)
            if ((!meanings[i].status || meanings[i].status == status) && strstr(lower, meanings[i].signs[j]))
                return meanings[i].kind;
    return LS_REPLY_REJECTED;
}

static const char *headline(LsReplyKind kind)
{
    switch (kind) {
    case LS_REPLY_BROKE:
    case LS_REPLY_AWAY:
        return "the model's server is unavailable";
    case LS_REPLY_RATE_LIMITED:
        return "the provider's rate limit is reached";
    case LS_REPLY_NO_QUOTA:
        return "the provider's quota or credit is used up";
    case LS_REPLY_WRONG_KEY:
        return "the provider refuses the key; check LIFESTREAM_LLM_KEY";
    case LS_REPLY_NOT_FOUND:
        return "no such model there; check LIFESTREAM_LLM_MODEL, and that LIFESTREAM_LLM_URL ends in /v1";
    case LS_REPLY_OUT_OF_ROOM:
        return "the model's answer was cut off at the token limit";
    default:
        return "the provider rejected the request";
    }
}

static char *quote(const char *message, const char *key)
{
    g_autofree char *start = g_strndup(message, MESSAGE_BYTES);
    g_autofree char *clean = ls_provider_hide_key(start, key);
    return ls_plain_text(clean, MESSAGE_CHARACTERS);
}

static LsReply read_error(long status, const json_t *holder, const char *body, const char *key)
{
    const json_t *error = json_object_get(holder, "error");
    const char *message = ls_provider_complaint(holder);
    if (status == 200) {
        json_int_t code = ls_json_int(error, "code");
        LsReplyKind meaning = classify(400, body);
        status = code >= 400 && code < 600 ? (long)code : meaning == LS_REPLY_REJECTED ? 500 : 400;
    }
    g_autofree char *quoted = quote(ls_text_or(message, body), key);
    LsReplyKind kind = classify(status, body);
    return (LsReply){ kind, .reason = g_strdup_printf("%s (HTTP %ld%s%s)", headline(kind), status,
                                                      *quoted ? ": " : "", quoted) };
}

/* A string, or a list of parts of which some are text. */
static char *read_content(const json_t *message, const char *key)
{
    const json_t *content = json_object_get(message, "content");
    g_autoptr(GString) text = g_string_new(json_string_value(content));
    for (size_t i = 0; i < json_array_size(content); i++)
        g_string_append(text, ls_text_or(ls_json_text(json_array_get(content, i), "text"), ""));
    return ls_provider_hide_key(text->str, strlen(key) >= SHORTEST_REAL_KEY ? key : "");
}

static guint token_count(const json_t *usage, const char *name)
{
    return (guint)CLAMP(ls_json_int(usage, name), 0, G_MAXINT32);
}

static bool shows_reasoning(const json_t *message, const json_t *usage, const char *content)
{
    /* Gemini only leaves its thinking out of completion_tokens. */
    guint counted = token_count(usage, "prompt_tokens") + token_count(usage, "completion_tokens");
    return !*content || strstr(content, "<think") || !ls_is_empty(ls_json_text(message, "reasoning")) ||
           !ls_is_empty(ls_json_text(message, "reasoning_content")) ||
           token_count(usage, "total_tokens") > counted ||
           token_count(json_object_get(usage, "completion_tokens_details"), "reasoning_tokens");
}

static LsReply read_choice(const json_t *choice, const json_t *usage, const char *key)
{
    const json_t *message = json_object_get(choice, "message");
    const char *finish = ls_text_or(ls_json_text(choice, "finish_reason"), "");
    if (!ls_is_empty(ls_json_text(message, "refusal"))) {
        g_autofree char *quoted = quote(ls_json_text(message, "refusal"), key);
        return (LsReply){ LS_REPLY_BAD_ANSWER, .reason = g_strconcat("the model refused: ", quoted, NULL) };
    }
    if (g_str_has_prefix(finish, "content_filter"))
        return (LsReply){ LS_REPLY_WITHHELD,
                          .reason = g_strdup("the provider's content filter withheld the answer") };

    g_autofree char *content = read_content(message, key);
    g_autoptr(GError) error = NULL;
    LsAnswer *answer = ls_answer_parse(content, &error);
    if (answer) {
        answer->prompt_tokens = token_count(usage, "prompt_tokens");
        answer->completion_tokens = token_count(usage, "completion_tokens");
        return (LsReply){ LS_REPLY_ANSWERED, answer };
    }
    if (!g_str_equal(finish, "length"))
        return (LsReply){ LS_REPLY_BAD_ANSWER, .reason = quote(error->message, key) };
    return (LsReply){ shows_reasoning(message, usage, content) ? LS_REPLY_OUT_OF_ROOM : LS_REPLY_BAD_ANSWER,
                      .reason = g_strdup(headline(LS_REPLY_OUT_OF_ROOM)) };
}

static LsReply read_json(long status, const json_t *json, const char *body, const char *key)
{
    const json_t *root = json_is_array(json) ? json_array_get(json, 0) : json; /* as Gemini's errors come */
    const json_t *choice = json_array_get(json_object_get(root, "choices"), 0);
    if (json_is_object(json_object_get(choice, "error")))
        return read_error(status, choice, body, key);
    if (status != 200 || (!choice && json_object_get(root, "error")))
        return read_error(status, root, body, key);
    if (choice)
        return read_choice(choice, json_object_get(root, "usage"), key);
    return (LsReply){ LS_REPLY_BROKE,
                      .reason = g_strdup("the server's reply is not a chat completion; check that "
                                         "LIFESTREAM_LLM_URL ends in /v1") };
}

LsReply ls_reply_read(long status, const char *body, const char *key)
{
    g_autofree char *text = g_utf8_make_valid(body, -1);
    g_autoptr(json_t) json = ls_json_parse_answer(text, NULL);
    return read_json(status, json, text, ls_text_or(key, ""));
}

void ls_reply_clear(LsReply *reply)
{
    ls_answer_free(reply->answer);
    g_free(reply->reason);
    *reply = (LsReply){ 0 };
}

GTimeSpan ls_reply_delay(const char *milliseconds, const char *seconds_or_date, gint64 now)
{
    double delay = milliseconds ? g_ascii_strtod(milliseconds, NULL) * G_TIME_SPAN_MILLISECOND : 0;
    if (!(delay > 0) && seconds_or_date) {
        char *end = NULL;
        delay = g_ascii_strtod(seconds_or_date, &end) * G_TIME_SPAN_SECOND;
        if (*end)
            delay = (double)curl_getdate(seconds_or_date, NULL) * G_TIME_SPAN_SECOND - (double)now;
    }
    return delay > 0 ? (GTimeSpan)MIN(delay, LONGEST_DELAY) : 0;
}
