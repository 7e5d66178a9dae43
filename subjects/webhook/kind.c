#include "common/error.h"
#include "common/ledger.h"
#include "common/text.h"
#include "subjects/projection.h"
#include "subjects/webhook/webhook.h"

#include <string.h>

static bool check_id(const char *field, const char *subject_id, GError **error)
{
    return (g_str_has_prefix(subject_id, LS_WEBHOOK_PREFIX) &&
            strlen(subject_id) == strlen(LS_WEBHOOK_PREFIX) + LS_WEBHOOK_ID_DIGITS) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not the id of a webhook", field);
}

/* Before the type was declared, any token could emit it. Such an event has its payload in extra_json, and
 * must not get the library sent anywhere. */
static bool is_owners_setting(const LsEvent *event)
{
    if (event->type != &ls_webhook_created && event->type != &ls_webhook_changed)
        return false;
    Ls__Event *plain = ls__event__unpack(NULL, event->length, event->bytes);
    bool declared = plain && !*plain->extra_json;
    ls__event__free_unpacked(plain, NULL);
    return declared;
}

static bool choose_alike(const Ls__WebhookSet *a, const Ls__WebhookSet *b)
{
    bool alike = a->imports == b->imports && a->paused == b->paused && a->n_event_types == b->n_event_types;
    for (size_t i = 0; alike && i < a->n_event_types; i++)
        alike = g_str_equal(a->event_types[i], b->event_types[i]);
    return alike;
}

static void apply_setting(LsWebhook *webhook, const LsEvent *event)
{
    const Ls__WebhookSet *settings = LS_PAYLOAD(WebhookSet, event);
    if (!webhook->created)
        webhook->created = event;
    if (!webhook->settings || !choose_alike(webhook->settings, settings))
        webhook->chosen = event;
    webhook->subject_id = event->subject_id;
    webhook->settings = settings;
    webhook->secret = ls_text_or(settings->secret, webhook->secret);
    webhook->changed = event;
    g_ptr_array_add(webhook->events, ls_event_ref(event));
}

LsWebhook *ls_webhook_fold(const GPtrArray *events)
{
    g_autoptr(LsWebhook) webhook = g_new0(LsWebhook, 1);
    webhook->events = ls_events_new();
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type == &ls_webhook_removed)
            return NULL;
        if (is_owners_setting(event))
            apply_setting(webhook, event);
    }
    return webhook->secret ? g_steal_pointer(&webhook) : NULL;
}

LsWebhook *ls_webhook_load(LsDb *db, const char *subject_id, GError **error)
{
    const GPtrArray ids = { (void *[]){ (char *)subject_id }, 1 };
    g_autoptr(GHashTable) histories = ls_ledger_histories_of(db, &ids, LS_WEBHOOK, LS_TIME_NONE, error);
    GPtrArray *events = histories ? g_hash_table_lookup(histories, subject_id) : NULL;
    if (events)
        ls_events_sort(events);
    LsWebhook *webhook = events ? ls_webhook_fold(events) : NULL;
    if (histories && !webhook)
        ls_fail(error, LS_ERROR_NOT_FOUND, "there is no such webhook");
    return webhook;
}

void ls_webhook_free(LsWebhook *webhook)
{
    if (webhook)
        g_ptr_array_unref(webhook->events);
    g_free(webhook);
}

static void *fold(const GPtrArray *events, const LsTagRenames *renames)
{
    return ls_webhook_fold(events);
}

static void free_state(void *webhook)
{
    ls_webhook_free(webhook);
}

static void project(const void *state, LsProjection *projection)
{
    const LsWebhook *webhook = state;
    if (!webhook)
        return;
    const Ls__WebhookSet *settings = webhook->settings;
    projection->display_name = g_strdup(settings->name);
    LsRow row = ls_projection_row(projection, "webhooks");
    ls_row_text(row, "name", settings->name);
    ls_row_text(row, "url", settings->url);
    ls_row_texts(row, "event_types", (const char *const *)settings->event_types, settings->n_event_types);
    ls_row_text(row, "q", ls_text_or(settings->q, NULL));
    ls_row_bool(row, "imports", settings->imports);
    ls_row_bool(row, "paused", settings->paused);
    ls_row_time(row, "created_at", webhook->created->occurred_at);
    ls_row_uuid(row, "changed_by", webhook->changed->id);
    ls_row_uuid(row, "chosen_by", webhook->chosen->id);
}

const LsKind ls_webhook_kind = {
    .subject = LS_WEBHOOK,
    .event_types = LS_EVENT_TYPES(&ls_webhook_created, &ls_webhook_changed, &ls_webhook_removed),
    .check_id = check_id,
    .fold = fold,
    .free = free_state,
    .project = project,
    .tables = LS_TABLES("webhooks"),
};

const LsKind ls_delivery_kind = {
    .subject = LS_DELIVERY,
    .event_types = LS_EVENT_TYPES(&ls_webhook_tested, &ls_webhook_delivered, &ls_webhook_failed,
                                  &ls_webhook_passed, &ls_webhook_abandoned),
    .check_id = check_id,
};
