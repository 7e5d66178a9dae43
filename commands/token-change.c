#include "commands/token-change.h"

#include "common/error.h"
#include "subjects/token/events.h"

#include <stdatomic.h>
#include <string.h>

#define LEDGER_LIMIT (2 * G_TIME_SPAN_SECOND)
#define RESEND_MS 500

typedef struct {
    LsStream *stream;
    LsEvent *event;
} Revocation;

static gboolean resend(void *data);

static void on_resent(const GError *error, void *data)
{
    Revocation *revocation = data;
    if (error) {
        g_timeout_add(RESEND_MS, resend, revocation);
        return;
    }
    ls_event_unref(revocation->event);
    g_free(revocation);
}

static gboolean resend(void *data)
{
    Revocation *revocation = data;
    ls_stream_publish(revocation->stream, revocation->event, on_resent, revocation);
    return G_SOURCE_REMOVE;
}

static void insist(const LsTokenChange *change, const GPtrArray *revocations)
{
    for (guint i = 0; i < revocations->len; i++) {
        Revocation *revocation = g_new(Revocation, 1);
        *revocation = (Revocation){ ls_service_stream(change->service), ls_event_ref(revocations->pdata[i]) };
        resend(revocation);
    }
}

static GPtrArray *make_revocations(const LsTokenChange *change, const json_t *ids)
{
    GPtrArray *events = ls_events_new();
    for (size_t i = 0; i < json_array_size(ids); i++) {
        LsDraft draft = { &ls_token_revoked, .subject_id = json_string_value(json_array_get(ids, i)),
                          .token = change->caller->name };
        LsEvent *event = ls_event_new(&draft, NULL, NULL);
        /* What is no id names no token. */
        if (event)
            g_ptr_array_add(events, event);
    }
    ls_keyring_hear(change->keyring, events);
    return events;
}

void ls_token_withdraw(const LsTokenChange *change, const char *id)
{
    g_autoptr(json_t) ids = json_pack("[s]", id);
    g_autoptr(GPtrArray) events = make_revocations(change, ids);
    insist(change, events);
}

void ls_token_change_free(LsTokenChange *change)
{
    if (!change)
        return;
    g_free(change->secret);
    g_ptr_array_unref(change->events);
    if (change->failure)
        g_error_free(change->failure);
    g_free(change);
}

LsTokenChange *ls_token_change_new(LsService *service, LsKeyring *keyring, const LsCaller *caller,
                                   bool awaits_ledger, void *data)
{
    LsTokenChange *change = g_new(LsTokenChange, 1);
    *change = (LsTokenChange){ data,
                               .secret = ls_secret_new(),
                               .service = service,
                               .keyring = keyring,
                               .caller = caller,
                               .awaits_ledger = awaits_ledger,
                               .events = ls_events_new() };
    return change;
}

static void on_ledger_arrival(LsArrival arrival, void *data)
{
    LsTokenChange *change = data;
    if (arrival != LS_ARRIVAL_STORED)
        change->in_ledger = false;
    if (--change->outstanding == 0)
        change->then(change);
}

static void await_ledger(LsTokenChange *change)
{
    change->in_ledger = !change->failure && change->awaits_ledger;
    guint count = change->in_ledger ? change->events->len : 0;
    change->outstanding = count + 1;
    for (guint i = 0; i < count; i++)
        ls_ledger_watch_await(ls_service_watch(change->service), change->events->pdata[i], LEDGER_LIMIT,
                              on_ledger_arrival, change);
    on_ledger_arrival(LS_ARRIVAL_STORED, change);
}

static void on_published(const GError *error, void *data)
{
    LsTokenChange *change = data;
    GError *none = NULL;
    GError *failure = error ? g_error_copy(error) : NULL;
    if (failure && !atomic_compare_exchange_strong(&change->failure, &none, failure))
        g_error_free(failure);
    if (--change->outstanding > 0)
        return;

    const LsEvent *first = change->events->len > 0 ? change->events->pdata[0] : NULL;
    /* The subscription brings us these events too, but the caller's next request may be quicker. */
    if (!change->failure)
        ls_keyring_learn(change->keyring, change->events);
    else if (first->type == &ls_token_created)
        ls_token_withdraw(change, first->subject_id);
    else
        insist(change, change->events);
    change->made = ls_keyring_recall(change->keyring, change->secret);
    await_ledger(change);
}

/* Takes @events. Each stage counts itself as one more answer, so that the change is still there while it asks
 * for the rest. */
static void publish(LsTokenChange *change, GPtrArray *events, LsTokenChanged then)
{
    g_ptr_array_unref(change->events);
    change->events = events;
    change->then = then;
    change->outstanding = events->len + 1;
    ls_stream_publish_each(ls_service_stream(change->service), events, false, on_published, change);
    on_published(NULL, change);
}

void ls_token_change_create(LsTokenChange *change, const LsToken *wanted, LsTokenChanged then)
{
    const LsCaller *caller = change->caller;
    LsToken token = *wanted;
    token.hash = ls_digest(change->secret, strlen(change->secret));
    token.id = ls_token_id(token.hash.text);
    token.made_by = caller->token->parent ? caller->token->name : NULL;
    Ls__TokenCreated created = ls_token_payload(&token);
    g_autofree char *extra_json = created.extra_json;

    gint64 now = ls_keyring_clock(change->keyring);
    LsDraft draft = { &ls_token_created, .subject_id = token.id.text, .token = caller->name,
                      .occurred_at = &now };
    GError *failure = NULL;
    LsEvent *event = ls_event_new(&draft, &created.base, &failure);
    if (!event) {
        change->failure = failure;
        then(change);
        return;
    }
    GPtrArray *events = ls_events_new();
    g_ptr_array_add(events, event);
    publish(change, events, then);
}

void ls_token_change_revoke(LsTokenChange *change, const json_t *ids, LsTokenChanged then)
{
    publish(change, make_revocations(change, ids), then);
}
