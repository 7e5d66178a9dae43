#include "subjects/webhook/events.h"

#include "common/error.h"
#include "common/event-checks.h"
#include "common/event-summary.h"
#include "common/url.h"

#include <string.h>

#define MAX_NAME_BYTES 200
#define MAX_TYPES 50
#define MAX_TYPE_BYTES 128

static bool check_types(const Ls__WebhookSet *webhook, GError **error)
{
    if (webhook->n_event_types == 0 || webhook->n_event_types > MAX_TYPES)
        return ls_fail(error, LS_ERROR_INVALID, "event_types: must be a list of 1 to %d types", MAX_TYPES);
    for (size_t i = 0; i < webhook->n_event_types; i++) {
        const char *type = webhook->event_types[i];
        if (!ls_check_text("event_types", type, MAX_TYPE_BYTES, error))
            return false;
        if (type[strspn(type, G_CSET_a_2_z G_CSET_DIGITS "_.*")])
            return ls_fail(error, LS_ERROR_INVALID, "event_types: each must be such as link.added or item.*");
    }
    return true;
}

static bool check_webhook(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__WebhookSet *webhook = LS_PAYLOAD(WebhookSet, event);
    if (*webhook->secret && !g_str_has_prefix(webhook->secret, LS_WEBHOOK_SECRET_PREFIX))
        return ls_fail(error, LS_ERROR_INVALID, "secret: must begin with " LS_WEBHOOK_SECRET_PREFIX);
    return ls_check_text("url", webhook->url, LS_URL_MAX_BYTES, error) &&
           ls_check_text("name", webhook->name, MAX_NAME_BYTES, error) && check_types(webhook, error);
}

static bool check_dropped(const LsEvent *event, char **subject_id, GError **error)
{
    const Ls__WebhookDropped *dropped = LS_PAYLOAD(WebhookDropped, event);
    for (size_t i = 0; i < dropped->n_event_ids; i++)
        if (!ls_check_uuid("event_ids", dropped->event_ids[i], error))
            return false;
    return true;
}

static char *describe_webhook(const LsEvent *event)
{
    const Ls__WebhookSet *webhook = LS_PAYLOAD(WebhookSet, event);
    GString *line = g_string_new(webhook->name);
    for (size_t i = 0; i < webhook->n_event_types; i++)
        g_string_append_printf(line, "%s%s", i == 0 ? " gets " : ", ", webhook->event_types[i]);
    if (*webhook->q)
        g_string_append_printf(line, " for %s", webhook->q);
    if (webhook->paused)
        g_string_append(line, " · paused");
    if (event->type == &ls_webhook_changed && *webhook->secret)
        g_string_append(line, " · new secret");
    return g_string_free(line, FALSE);
}

static char *describe_attempt(const LsEvent *event)
{
    const Ls__WebhookAttempted *attempt = LS_PAYLOAD(WebhookAttempted, event);
    return event->type == &ls_webhook_delivered
               ? g_strdup_printf("Sent to %s (HTTP %u)", attempt->name, attempt->http_status)
               : g_strdup_printf("Could not send to %s", attempt->name);
}

static const char *attempt_failure(const LsEvent *event)
{
    return LS_PAYLOAD(WebhookAttempted, event)->reason;
}

static char *describe_dropped(const LsEvent *event)
{
    const Ls__WebhookDropped *dropped = LS_PAYLOAD(WebhookDropped, event);
    return g_strdup_printf("%zu event%s %s %s", dropped->n_event_ids, dropped->n_event_ids == 1 ? "" : "s",
                           event->type == &ls_webhook_passed ? "outside the search of" : "not sent to",
                           dropped->name);
}

static const char *dropped_failure(const LsEvent *event)
{
    return LS_PAYLOAD(WebhookDropped, event)->reason;
}

/* Many receivers are guarded by nothing but their address. */
static const char *const secrets[] = { "url", "secret", NULL };

LS_DESCRIBE_AS(describe_webhook_removed, "deleted the webhook")
LS_DESCRIBE_AS(describe_webhook_tested, "asked for a test")

const LsEventType ls_webhook_created = {
    LS_EVENT_TYPE("webhook.created", LS_WEBHOOK, webhook_set, NOBODY),
    .check = check_webhook,
    .secret_fields = secrets,
    .describe = describe_webhook,
};

const LsEventType ls_webhook_changed = {
    LS_EVENT_TYPE("webhook.changed", LS_WEBHOOK, webhook_set, NOBODY),
    .check = check_webhook,
    .secret_fields = secrets,
    .describe = describe_webhook,
};

const LsEventType ls_webhook_removed = {
    LS_EVENT_TYPE("webhook.removed", LS_WEBHOOK, event, NOBODY),
    .describe = describe_webhook_removed,
};

const LsEventType ls_webhook_tested = {
    LS_EVENT_TYPE("webhook.tested", LS_DELIVERY, event, NOBODY),
    .describe = describe_webhook_tested,
};

const LsEventType ls_webhook_delivered = {
    LS_EVENT_TYPE("webhook.delivered", LS_DELIVERY, webhook_attempted, NOBODY),
    .describe = describe_attempt,
};

const LsEventType ls_webhook_failed = {
    LS_EVENT_TYPE("webhook.failed", LS_DELIVERY, webhook_attempted, NOBODY),
    .describe = describe_attempt,
    .failure = attempt_failure,
};

const LsEventType ls_webhook_passed = {
    LS_EVENT_TYPE("webhook.passed", LS_DELIVERY, webhook_dropped, NOBODY),
    .check = check_dropped,
    .describe = describe_dropped,
};

const LsEventType ls_webhook_abandoned = {
    LS_EVENT_TYPE("webhook.abandoned", LS_DELIVERY, webhook_dropped, NOBODY),
    .check = check_dropped,
    .describe = describe_dropped,
    .failure = dropped_failure,
};
