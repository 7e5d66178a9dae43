/* A source tells what is new by comparing with the ledger. So a round begins only when the ledger is whole
 * and holds what the last round found, and copies of the connector take turns. */
#include "services/connector/poller.h"

#include "common/config.h"
#include "common/error.h"
#include "common/log.h"
#include "subjects/any/span.h"

/* Our own servers are asked again sooner than somebody else's. */
#define OWN_RETRY G_TIME_SPAN_SECOND
#define LEDGER_LIMIT (5 * G_TIME_SPAN_SECOND)
/* Events that the stream took but the ledger never got may have been lost with the stream. */
#define PUBLISH_AGAIN_AFTER (10 * G_TIME_SPAN_MINUTE)
#define EVENTS_IN_FLIGHT 500

struct LsPoller {
    const LsSource *source;
    LsService *service;
    LsLedgerWatch *watch;
    LsDb *db;
    LsRemote *remote;
    GPtrArray *outbox; /* found, and not yet known to be in the ledger */
    gint64 publish_at;

    GMutex lock; /* over the rest, which the report reads */
    gint64 last_success;
    LsTrouble trouble;
    char *note;
};

/* In order, and no further than the first failure, so that the ledger's place passes over nothing. */
static bool publish(LsPoller *poller, GError **error)
{
    if (!ls_spans_drop_forgotten(poller->db, poller->outbox, error))
        return false;
    for (guint first = 0; first < poller->outbox->len; first += EVENTS_IN_FLIGHT) {
        const GPtrArray part = { poller->outbox->pdata + first,
                                 MIN(poller->outbox->len - first, EVENTS_IN_FLIGHT) };
        if (!ls_stream_publish_all(ls_service_stream(poller->service), &part, error))
            return false;
    }
    poller->publish_at = g_get_monotonic_time() + PUBLISH_AGAIN_AFTER;
    return true;
}

static bool await_ledger(LsPoller *poller, GError **error)
{
    return ls_ledger_watch_wait(poller->watch, (LsEvent **)poller->outbox->pdata, poller->outbox->len,
                                LEDGER_LIMIT) != LS_ARRIVAL_UNKNOWN ||
           ls_fail(error, LS_ERROR_TRANSIENT, "the materializer has not stored the last events yet");
}

static bool deliver(LsPoller *poller, GError **error)
{
    if ((g_get_monotonic_time() >= poller->publish_at && !publish(poller, error)) ||
        !await_ledger(poller, error))
        return false;
    g_ptr_array_set_size(poller->outbox, 0);
    poller->publish_at = 0;
    return true;
}

static void note_success(LsPoller *poller, const char *note)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&poller->lock);
    poller->last_success = g_get_real_time();
    if (note && g_strcmp0(note, poller->note) != 0)
        g_warning("%s: %s", poller->source->name, note);
    g_free(poller->note);
    poller->note = g_strdup(note);
}

/* This and the next return how long to wait before the next round. */
static GTimeSpan run_round(LsPoller *poller, GError **error)
{
    if (!deliver(poller, error))
        return OWN_RETRY;
    LsRound round = { poller->db, poller->remote, poller->outbox, .source = (LsSource *)poller->source };
    bool polled = poller->source->poll(&round, error);
    g_autofree char *note = round.note;
    bool delivered = deliver(poller, polled ? error : NULL);
    if (polled && delivered)
        note_success(poller, note);

    GTimeSpan wait = ls_setting_number("LIFESTREAM_POLL_INTERVAL") * G_TIME_SPAN_SECOND;
    if (polled && (round.more || !delivered))
        wait = 0;
    return MAX(wait, poller->remote ? ls_remote_pause(poller->remote) : round.pause);
}

static bool ask(LsPoller *poller, const char *statement, LsParams params, const char *if_not, GError **error)
{
    g_autoptr(PGresult) result = ls_db_run(poller->db, statement, params, error);
    return result && (ls_db_bool(result, 0, 0) || ls_fail(error, LS_ERROR_CONFLICT, "%s", if_not));
}

static GTimeSpan take_turn(LsPoller *poller, GError **error)
{
    const LsParams name = LS_PARAMS(poller->source->name);
    if (!ask(poller, "services/connector/sql/in-step", LS_NO_PARAMS,
             "the ledger is being refilled from the stream", error) ||
        !ask(poller, "services/connector/sql/take-turn", name, "another copy of the connector is polling",
             error))
        return OWN_RETRY;
    GTimeSpan wait = run_round(poller, error);
    /* If this fails the connection is gone, and the lock with it. */
    ls_db_do(poller->db, "services/connector/sql/end-turn", name, NULL);
    return wait;
}

static void *keep_polling(void *data)
{
    LsPoller *poller = data;
    while (!ls_service_stopping(poller->service)) {
        g_autoptr(GError) error = NULL;
        GTimeSpan wait = take_turn(poller, &error);
        g_mutex_lock(&poller->lock);
        ls_trouble_report(&poller->trouble, poller->source->name, error);
        g_mutex_unlock(&poller->lock);
        g_usleep((gulong)wait);
    }
    return NULL;
}

LsPoller *ls_poller_start(LsService *service, const LsSource *source, GError **error)
{
    LsRemote *remote = source->remote.url ? ls_remote_new(&source->remote, error) : NULL;
    if (source->remote.url && !remote)
        return NULL;
    LsPoller *poller = g_new(LsPoller, 1);
    *poller = (LsPoller){ .source = source,
                          .service = service,
                          .watch = ls_service_watch(service),
                          .db = ls_db_new(LS_DB_READ_ONLY),
                          .remote = remote,
                          .outbox = ls_events_new(),
                          .last_success = LS_TIME_NONE };
    g_mutex_init(&poller->lock);
    g_thread_unref(g_thread_new(source->name, keep_polling, poller));
    return poller;
}

json_t *ls_poller_report(LsPoller *poller)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&poller->lock);
    return json_pack("{s:o, s:s?, s:s?}", "last_success", ls_json_from_time(poller->last_success), "waiting",
                     poller->trouble.reason, "note", poller->note);
}
