#include "commands/webhooks/webhooks.h"

#include "commands/asked.h"
#include "common/error.h"
#include "common/event-json.h"
#include "common/text.h"
#include "common/url.h"
#include "query/search/find.h"
#include "query/webhooks/webhooks.h"
#include "subjects/webhook/webhook.h"

#include <string.h>
#include <unistd.h>

#define MAX_WEBHOOKS 100
#define SECRET_BYTES 32

static const char *const settable[] = { "url", "name", "event_types", "q", "imports", "paused", NULL };

static json_t *new_secret(void)
{
    guint8 key[SECRET_BYTES];
    if (getentropy(key, sizeof key) != 0)
        g_error("the system gives no random numbers");
    g_autofree char *encoded = g_base64_encode(key, sizeof key);
    return json_sprintf(LS_WEBHOOK_SECRET_PREFIX "%s", encoded);
}

/* Every token that reads sees the name, and some receivers have their secret in the first words of their
 * host.
 */
static json_t *name_after(const char *url_norm)
{
    g_autofree char *host = ls_url_host(url_norm);
    const char *last_dot = strrchr(host, '.');
    const char *dot =
        last_dot && !g_hostname_is_ip_address(host) ? g_strrstr_len(host, last_dot - host, ".") : NULL;
    return json_string(dot ? dot + 1 : host);
}

static bool settle_address(json_t *settings, GError **error)
{
    const char *given = ls_json_text(settings, "url");
    if (ls_is_empty(given))
        return ls_fail(error, LS_ERROR_INVALID, "url: must be the receiver's address");
    g_autofree char *url_norm = ls_url_normalize(given, error);
    g_autofree char *url = url_norm ? ls_url_resolve(NULL, given, error) : NULL;
    if (!url) {
        g_prefix_error(error, "url: ");
        return false;
    }
    json_object_set_new(settings, "url", json_string(url));
    const json_t *name = json_object_get(settings, "name");
    if (!name || (json_is_string(name) && json_string_length(name) == 0))
        json_object_set_new(settings, "name", name_after(url_norm));
    return true;
}

static bool is_never_sent(const char *event_type)
{
    static const char *const subjects[] = { "token", "session", LS_WEBHOOK, LS_DELIVERY, NULL };
    return g_strv_contains(subjects, ls_text_or(ls_event_type_find(event_type)->subject, "")) ||
           g_str_has_prefix(event_type, "token.");
}

static bool check_choice(LsDb *db, const Ls__WebhookSet *settings, GError **error)
{
    for (size_t i = 0; i < settings->n_event_types; i++)
        if (is_never_sent(settings->event_types[i]))
            return ls_fail(error, LS_ERROR_INVALID, "event_types: %s is never sent",
                           settings->event_types[i]);
    LsLinkQuery query = LS_LINK_QUERY_INIT;
    query.text = settings->q;
    g_autoptr(LsTerm) term = ls_find_present_term(db, &query, error);
    return term != NULL;
}

static bool take_settings(json_t *settings, json_t *asked, GError **error)
{
    if (!ls_asked_check_keys(asked, settable, error))
        return false;
    const char *key;
    json_t *value;
    json_object_foreach (asked, key, value) {
        if (json_is_null(value))
            json_object_del(settings, key);
        else
            json_object_set(settings, key, value);
    }
    return settle_address(settings, error);
}

static bool write_settings(LsWrite *write, LsDb *db, const LsDraft *draft, json_t *settings, GError **error)
{
    LsEvent *event = ls_event_from_payload(draft, settings, error);
    if (!ls_write_add_only(write, event) || !check_choice(db, LS_PAYLOAD(WebhookSet, event), error))
        return false;
    json_object_set_new(ls_write_receipt(write), "name", json_string(LS_PAYLOAD(WebhookSet, event)->name));
    json_object_set(ls_write_receipt(write), "secret", json_object_get(settings, "secret"));
    return true;
}

static json_t *load_settings(LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(json_t) webhook = ls_webhooks_get(db, subject_id, error);
    json_t *settings = webhook ? json_object() : NULL;
    for (const char *const *key = settable; settings && *key; key++)
        if (!json_is_null(json_object_get(webhook, *key)))
            json_object_set(settings, *key, json_object_get(webhook, *key));
    return settings;
}

bool ls_command_add_webhook(LsWrite *write, LsDb *db, json_t *asked, GError **error)
{
    g_autoptr(json_t) others = ls_webhooks_list(db, error);
    g_autoptr(json_t) settings =
        json_pack("{s:[s], s:o}", "event_types", "link.added", "secret", new_secret());
    if (!others || !take_settings(settings, asked, error))
        return false;
    if (json_array_size(others) >= MAX_WEBHOOKS)
        return ls_fail(error, LS_ERROR_INVALID, "there may be no more than %d webhooks", MAX_WEBHOOKS);
    LsDraft draft = ls_write_draft(write, &ls_webhook_created, NULL);
    g_autofree char *subject_id = g_strdup_printf(LS_WEBHOOK_PREFIX "%.*s", LS_WEBHOOK_ID_DIGITS,
                                                  ls_digest(draft.id, strlen(draft.id)).text);
    draft.subject_id = subject_id;
    return write_settings(write, db, &draft, settings, error);
}

bool ls_command_rotate_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    g_autoptr(json_t) settings = load_settings(db, subject_id, error);
    if (!settings)
        return false;
    json_object_set_new(settings, "secret", new_secret());
    LsDraft draft = ls_write_draft(write, &ls_webhook_changed, subject_id);
    return write_settings(write, db, &draft, settings, error);
}

bool ls_webhook_check_receipt(LsWrite *write, LsDb *db, GError **error)
{
    json_t *receipt = ls_write_receipt(write);
    g_autoptr(LsWebhook) webhook = ls_webhook_load(db, ls_json_text(receipt, "subject_id"), error);
    if (webhook && !g_str_equal(webhook->secret, ls_json_text(receipt, "secret")))
        json_object_del(receipt, "secret");
    return webhook != NULL;
}

bool ls_command_edit_webhook(LsWrite *write, LsDb *db, const char *subject_id, json_t *asked, GError **error)
{
    g_autoptr(json_t) settings = load_settings(db, subject_id, error);
    LsDraft draft = ls_write_draft(write, &ls_webhook_changed, subject_id);
    return settings && take_settings(settings, asked, error) &&
           write_settings(write, db, &draft, settings, error);
}

static bool write_about(LsWrite *write, LsDb *db, const LsEventType *type, const char *subject_id,
                        GError **error)
{
    g_autoptr(LsWebhook) webhook = ls_webhook_load(db, subject_id, error);
    LsDraft draft = ls_write_draft(write, type, subject_id);
    return webhook && ls_write_add_only(write, ls_event_new(&draft, NULL, error));
}

bool ls_command_remove_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    return write_about(write, db, &ls_webhook_removed, subject_id, error);
}

bool ls_command_test_webhook(LsWrite *write, LsDb *db, const char *subject_id, GError **error)
{
    return write_about(write, db, &ls_webhook_tested, subject_id, error);
}
