#include "common/event-json.h"
#include "services/automator/webhooks/message.h"
#include "services/automator/webhooks/pace.h"
#include "subjects/link/events.h"
#include "tests/unit/connector/support.h"

#include <string.h>

static const LsAttempt taken = { .delivered = true, .offered = true, .http_status = 200 };
static const LsAttempt refused = { .offered = true, .http_status = 500, .reason = "it answered HTTP 500" };
static const LsAttempt silent = { .reason = "no answer" };

/* The example that the specification's own libraries are tested with. */
static void test_signature(void)
{
    g_autofree char *signature =
        ls_webhook_signature("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek",
                             1614265330, "{\"test\": 2432232314}");
    g_assert_cmpstr(signature, ==, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
}

static json_t *body_of(const LsEventType *type, json_t *payload, const json_t *entry)
{
    const LsDraft draft = { .type = type,
                            .event_type = type ? NULL : "song.played",
                            .subject_id = type ? "link:0123456789abcdef" : "song:1" };
    g_autoptr(LsEvent) event = ls_event_from_payload(&draft, payload, NULL);
    json_decref(payload);
    g_autofree char *text = ls_webhook_body(event, entry);
    g_assert_cmpuint(strlen(text), <=, LS_WEBHOOK_MAX_BODY);
    return json_loads(text, 0, NULL);
}

static void test_a_page_is_cut_and_its_link_stays(void)
{
    g_autoptr(GString) text = g_string_new("a");
    while (text->len < 200000)
        g_string_append(text, "ö");
    g_autoptr(json_t) entry = parse("{'url': 'https://example.com/', 'title': 'Moss', 'share_key': 'k'}");
    g_autoptr(json_t) body = body_of(
        &ls_content_fetched,
        json_pack("{s:s, s:s, s:s}", "outcome", "ok", "text_content", text->str, "reading_html", text->str),
        entry);
    const json_t *data = json_object_get(body, "data");
    g_assert_true(ls_json_flag(body, "truncated"));
    g_assert_cmpuint(strlen(ls_json_text(json_object_get(data, "payload"), "text_content")), ==, 4095);
    g_assert_null(json_object_get(json_object_get(data, "payload"), "reading_html"));
    json_object_del(entry, "share_key");
    g_assert_true(json_equal(json_object_get(data, "link"), entry));
}

static void test_a_payload_that_cannot_be_cut_is_left_out(void)
{
    json_t *numbers = json_array();
    for (int i = 0; i < 20000; i++)
        json_array_append_new(numbers, json_integer(i));
    g_autoptr(json_t) body = body_of(NULL, json_pack("{s:o}", "numbers", numbers), NULL);
    g_assert_true(ls_json_flag(body, "truncated"));
    g_assert_null(json_object_get(json_object_get(body, "data"), "payload"));
    g_assert_cmpstr(ls_json_text(json_object_get(body, "data"), "subject_id"), ==, "song:1");
}

static bool is_aside(const LsPace *pace, const char *id, gint64 now)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    ls_pace_list_aside(pace, now, ids);
    return g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL);
}

/* However it fails, and though each attempt is of another event. */
static void test_a_dead_receiver_makes_few_events(void)
{
    for (int ways = 1; ways <= 2; ways++) {
        g_autoptr(LsPace) pace = ls_pace_new(NULL);
        int attempts = 0;
        int records = 0;
        for (gint64 now = 1; now < G_TIME_SPAN_DAY; now = ls_pace_next_change(pace, now), attempts++) {
            g_autofree char *id = g_strdup_printf("%d", attempts);
            LsVerdict verdict = ls_pace_note(pace, id, attempts % ways ? &refused : &silent, now);
            records += verdict.record;
            g_assert_true(verdict.hopeless == (now > G_TIME_SPAN_MINUTE));
        }
        g_assert_cmpint(attempts, >=, 24 * 60);
        g_assert_cmpint(attempts, <, 24 * 60 + 10);
        g_assert_cmpint(records, ==, ways == 1 ? 1 : 24);
    }
    g_autoptr(LsPace) restarted = ls_pace_new(silent.reason);
    g_assert_false(ls_pace_note(restarted, "a", &silent, 1).record);
}

static void test_an_event_that_is_refused_steps_aside(void)
{
    g_autoptr(LsPace) pace = ls_pace_new(NULL);
    g_assert_true(ls_pace_note(pace, "bad", &refused, 1).record);
    gint64 now = ls_pace_next_change(pace, 1);
    g_assert_false(is_aside(pace, "bad", now));
    for (int i = 0; i < 20; i++) {
        g_assert_false(ls_pace_note(pace, "bad", &refused, now).record);
        now = ls_pace_next_change(pace, now);
        g_assert_true(!ls_pace_is_resting(pace, now) && is_aside(pace, "bad", now));
        g_assert_true(ls_pace_note(pace, "good", &taken, now).record);
        g_assert_cmpint(ls_pace_next_change(pace, now) - now, <=, 10 * G_TIME_SPAN_MINUTE);
        now = ls_pace_next_change(pace, now);
    }
    g_assert_true(ls_pace_note(pace, "bad", &refused, now).hopeless);
}

static void test_retry_after_counts_up_to_an_hour(void)
{
    g_autoptr(LsPace) pace = ls_pace_new(NULL);
    LsAttempt busy = refused;
    busy.asked_wait = 90 * G_TIME_SPAN_SECOND;
    ls_pace_note(pace, "a", &busy, 0);
    g_assert_cmpint(ls_pace_next_change(pace, 0), ==, busy.asked_wait);
    busy.asked_wait = G_TIME_SPAN_DAY;
    ls_pace_note(pace, "a", &busy, 0);
    g_assert_cmpint(ls_pace_next_change(pace, 0), ==, G_TIME_SPAN_HOUR);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/signature", test_signature);
    g_test_add_func("/body/cut", test_a_page_is_cut_and_its_link_stays);
    g_test_add_func("/body/left-out", test_a_payload_that_cannot_be_cut_is_left_out);
    g_test_add_func("/pace/dead", test_a_dead_receiver_makes_few_events);
    g_test_add_func("/pace/refused", test_an_event_that_is_refused_steps_aside);
    g_test_add_func("/pace/retry-after", test_retry_after_counts_up_to_an_hour);
    return g_test_run();
}
