#include "cli/automation/webhooks/state.h"

#include "cli/print.h"

char *ls_format_webhook_state(const json_t *webhook)
{
    const char *failure = ls_json_text(webhook, "failure");
    if (ls_json_flag(webhook, "paused"))
        return g_strconcat("paused", failure ? " after a failure: " : "", failure, NULL);
    const char *time = ls_json_text(webhook, failure ? "failing_since" : "last_delivered_at");
    g_autofree char *when = time ? ls_format_time(time, "%F %R") : NULL;
    GString *line = g_string_new("nothing sent yet");
    if (failure)
        g_string_printf(line, "FAILING since %s: %s", when, failure);
    else if (when)
        g_string_printf(line, "last sent %s", when);
    if (ls_json_int(webhook, "waiting") > 0)
        g_string_append_printf(line, "; %ld waiting", ls_json_int(webhook, "waiting"));
    return g_string_free(line, FALSE);
}

void ls_print_webhooks_status(const json_t *webhooks)
{
    for (size_t i = 0; i < json_array_size(webhooks); i++) {
        const json_t *webhook = json_array_get(webhooks, i);
        g_autofree char *state = ls_format_webhook_state(webhook);
        ls_print("%-13s %s, %s", "Webhook", ls_json_text(webhook, "name"), state);
    }
}
