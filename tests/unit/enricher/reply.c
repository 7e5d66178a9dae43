#include "services/enricher/model/reply.h"

#include <string.h>

#define KEY "sk-0123456789/abcdefghij"

/* Bodies are written with ' for ". */
static LsReply reply_to(long status, const char *body, const char *key)
{
    g_autofree char *json = g_strdelimit(g_strdup(body), "'", '"');
    return ls_reply_read(status, json, key);
}

static void test_meanings(void)
{
    static const struct {
        long status;
        LsReplyKind kind;
        const char *body;
    } cases[] = {
        { 429, LS_REPLY_RATE_LIMITED, "" },
        { 429, LS_REPLY_RATE_LIMITED, "{'error':{'message':'Slow down','code':'rate_limit_exceeded'}}" },
        { 429, LS_REPLY_NO_QUOTA, "{'error':{'message':'No','type':'insufficient_quota','code':null}}" },
        { 429, LS_REPLY_NO_QUOTA, "{'error':{'message':'No','code':'project_spend_limit_exceeded'}}" },
        { 402, LS_REPLY_NO_QUOTA, "{'error':{'code':402,'message':'Pay'}}" },
        { 400, LS_REPLY_NO_QUOTA, "{'error':{'message':'Your credit balance is too low'}}" },
        { 400, LS_REPLY_NO_QUOTA,
          "{'error':{'message':'You have reached your specified API usage limits.'}}" },
        { 400, LS_REPLY_OUT_OF_ROOM, "{'error':{'message':'max_tokens or model output limit was reached'}}" },
        { 400, LS_REPLY_TOO_LONG,
          "{'error':{'message':'max_tokens is too large: 8192.','param':'max_tokens'}}" },
        { 200, LS_REPLY_RATE_LIMITED, "{'error':{'code':429,'metadata':{'reset':1e999}}}" },
        { 401, LS_REPLY_WRONG_KEY, "Unauthorized" },
        { 403, LS_REPLY_WRONG_KEY, "<html>Forbidden</html>" },
        { 400, LS_REPLY_WRONG_KEY, "[{'error':{'code':400,'message':'API key not valid.'}}]" },
        { 403, LS_REPLY_WITHHELD, "{'error':{'code':403,'message':'Your input was flagged'}}" },
        { 404, LS_REPLY_NOT_FOUND, "{'error':{'message':'model x not found, try pulling it first'}}" },
        { 400, LS_REPLY_NOT_FOUND, "{'error':{'message':'x is not a valid model ID'}}" },
        { 301, LS_REPLY_NOT_FOUND, "" },
        { 503, LS_REPLY_AWAY, "{'error':{'code':503,'message':'Loading model'}}" },
        { 408, LS_REPLY_AWAY, "" },
        { 500, LS_REPLY_BROKE, "{'error':'runner stopped'}" },
        { 502, LS_REPLY_BROKE, "\xff\xfe" },
        { 400, LS_REPLY_TOO_LONG, "{'error':{'code':400,'type':'exceed_context_size_error','n_ctx':512}}" },
        { 400, LS_REPLY_TOO_LONG,
          "{'message':'max_tokens is too large: the maximum context length is 2048'}" },
        { 400, LS_REPLY_TOKEN_FIELD,
          "{'error':{'message':'Use max_completion_tokens','param':'max_tokens'}}" },
        { 422, LS_REPLY_REJECTED, "{'detail':[{'msg':'unknown variant json_schema'}]}" },
        { 404, LS_REPLY_REJECTED,
          "{'error':{'message':'No endpoints can handle the requested parameters'}}" },
        { 200, LS_REPLY_RATE_LIMITED, "{'error':{'code':429,'message':'Busy'}}" },
        { 200, LS_REPLY_BROKE, "{'choices':[{'error':{'code':502,'message':'Upstream'}}]}" },
        { 200, LS_REPLY_BROKE, "{'error':{'message':'Oops'}}" },
        { 200, LS_REPLY_BROKE, "<html>Sign in to the Wi-Fi</html>" },
        { 200, LS_REPLY_BAD_ANSWER, "{'choices':[{'message':{'content':null,'refusal':'No.'}}]}" },
        { 200, LS_REPLY_WITHHELD, "{'choices':[{'message':{},'finish_reason':'content_filter'}]}" },
        { 200, LS_REPLY_BAD_ANSWER, "{'choices':[{'message':{'content':'{'},'finish_reason':'length'}]}" },
        { 200, LS_REPLY_OUT_OF_ROOM, "{'choices':[{'message':{'content':''},'finish_reason':'length'}]}" },
        { 200, LS_REPLY_ANSWERED,
          "{'error':null,'choices':[{'message':{'content':'{\\'tags\\':[\\'a\\']}'}}]}" },
        { 200, LS_REPLY_ANSWERED,
          "{'choices':[{'message':{'content':[{'text':'{\\'tags\\':[\\'a\\']}'}]}}]}" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LsReply) reply = reply_to(cases[i].status, cases[i].body, NULL);
        if (reply.kind != cases[i].kind)
            g_test_fail_printf("%s was read as %d", cases[i].body, reply.kind);
        g_assert_true(reply.answer || g_utf8_validate(reply.reason, -1, NULL));
    }
}

static void test_key_is_never_repeated(void)
{
    static const char *const bodies[] = {
        "{'error':{'message':'Wrong key " KEY "!'}}",
        "{'error':{'message':'Wrong key sk-0123456789\\/abcdefghij!'}}",
        "{'error':{'message':'Wrong key sk-01234567***hij!'}}",
        "Bearer " KEY,
        "{'choices':[{'message':{'content':'" KEY "'}}]}",
        "{'choices':[{'message':{'refusal':'" KEY "'}}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_auto(LsReply) reply = reply_to(strstr(bodies[i], "choices") ? 200 : 401, bodies[i], KEY);
        g_assert_nonnull(strstr(reply.reason, "[key]"));
        g_assert_null(strstr(reply.reason, "0123"));
        g_assert_null(strstr(reply.reason, "abcd"));
    }
}

static void test_placeholder_key_spoils_no_answer(void)
{
    g_auto(LsReply) reply =
        reply_to(200, "{'choices':[{'message':{'content':'{\\'tags\\':[\\'ollama\\']}'}}]}", "ollama");
    g_assert_cmpstr(reply.answer->tags->pdata[0], ==, "ollama");
}

static void test_delays(void)
{
    g_assert_cmpint(ls_reply_delay(NULL, NULL, 0), ==, 0);
    g_assert_cmpint(ls_reply_delay("250", "9", 0), ==, 250000);
    g_assert_cmpint(ls_reply_delay("soon", "1.5", 0), ==, 1500000);
    g_assert_cmpint(ls_reply_delay(NULL, "Thu, 01 Jan 1970 00:01:00 GMT", 20 * G_TIME_SPAN_SECOND), ==,
                    40 * G_TIME_SPAN_SECOND);
    g_assert_cmpint(ls_reply_delay("nan", "-3", 0), ==, 0);
    g_assert_cmpint(ls_reply_delay(NULL, "1e99", 0), ==, G_TIME_SPAN_DAY);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reply/meanings", test_meanings);
    g_test_add_func("/reply/key", test_key_is_never_repeated);
    g_test_add_func("/reply/placeholder-key", test_placeholder_key_spoils_no_answer);
    g_test_add_func("/reply/delays", test_delays);
    return g_test_run();
}
