#include "common/event-json.h"
#include "common/event-summary.h"
#include "subjects/webhook/webhook.h"
#include "tests/unit/connector/support.h"

#include <string.h>

#define ID "webhook:0123456789abcdef"
#define BASICS "'name': 'Hall', 'url': 'https://example.com/hunter2', 'event_types': ['link.added']"
#define WITH_SECRET "{" BASICS ", 'secret': 'whsec_hunter2'}"

static const LsEvent *add(GPtrArray *events, const LsEventType *type, const char *payload)
{
    g_autoptr(json_t) fields = parse(payload);
    g_autoptr(GError) error = NULL;
    LsEvent *event = ls_event_from_payload(&(LsDraft){ .type = type, .subject_id = ID }, fields, &error);
    g_assert_no_error(error);
    g_ptr_array_add(events, event);
    return event;
}

static void test_changes(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    add(events, &ls_webhook_created, WITH_SECRET);
    const LsEvent *chosen = add(events, &ls_webhook_changed, "{" BASICS ", 'imports': true}");
    const LsEvent *last = add(events, &ls_webhook_changed, "{" BASICS ", 'imports': true, 'q': '#moss'}");
    g_autoptr(LsWebhook) webhook = ls_webhook_fold(events);
    g_assert_cmpstr(webhook->secret, ==, "whsec_hunter2");
    g_assert_cmpstr(webhook->settings->q, ==, "#moss");
    g_assert_true(webhook->chosen == chosen && webhook->changed == last);

    add(events, &ls_webhook_removed, "{}");
    add(events, &ls_webhook_changed, WITH_SECRET);
    g_assert_null(ls_webhook_fold(events));
}

static void test_no_json_has_the_secrets(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    add(events, &ls_webhook_created, WITH_SECRET);
    add(events, &ls_webhook_changed, WITH_SECRET);
    for (guint i = 0; i < events->len; i++) {
        g_autoptr(json_t) object = ls_event_to_json(events->pdata[i]);
        g_autofree char *text = ls_json_dump(object);
        g_autofree char *summary = ls_event_summary(events->pdata[i]);
        g_assert_null(strstr(text, "hunter2"));
        g_assert_true(g_str_has_prefix(summary, "Hall gets link.added") && !strstr(summary, "hunter2"));
    }
}

static void test_one_from_before_the_type_was_declared_sets_nothing_up(void)
{
    g_autoptr(GPtrArray) events = ls_events_new();
    g_autoptr(json_t) payload = parse(WITH_SECRET);
    Ls__Event old = LS__EVENT__INIT;
    old.base_event = (Ls__BaseEvent *)add(events, &ls_webhook_created, WITH_SECRET)->envelope;
    g_autofree char *extra = old.extra_json = ls_json_dump(payload);
    g_autofree guint8 *bytes = g_malloc(ls__event__get_packed_size(&old));
    LsEvent *read = ls_event_parse(bytes, ls__event__pack(&old, bytes), LS_LANE_LIVE, 0, NULL);
    g_assert_true(extra && read->type == &ls_webhook_created);
    g_ptr_array_set_size(events, 0);
    g_ptr_array_add(events, read);
    g_assert_null(ls_webhook_fold(events));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/changes", test_changes);
    g_test_add_func("/no-json-has-the-secrets", test_no_json_has_the_secrets);
    g_test_add_func("/from-before", test_one_from_before_the_type_was_declared_sets_nothing_up);
    return g_test_run();
}
