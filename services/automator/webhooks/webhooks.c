/* The materializer queues what each webhook is to be sent, and takes out what our events say is settled. So
 * the queue outlives any restart, and all that is kept here is when to try again.
 *
 * Of several copies of the service, one delivers. It has a request under way for each receiver at once. With
 * nothing queued it sleeps until PostgreSQL notifies it. */
#include "services/automator/webhooks/webhooks.h"

#include "common/log.h"
#include "services/automator/webhooks/receiver.h"
#include "subjects/webhook/events.h"

#define OWN_RETRY G_TIME_SPAN_SECOND
#define CONFIRM_PAUSE (100 * G_TIME_SPAN_MILLISECOND)
/* In case a connection has died without a word. */
#define LONGEST_SLEEP G_TIME_SPAN_MINUTE

enum {
    WEBHOOK_ID,
    CHANGED_BY
};

typedef struct {
    LsCourier courier;
    GHashTable *receivers; /* of the webhooks for which anything waits, by id */
    guint sending;
    bool holding; /* the service is not to stop before what was sent is recorded */
    bool has_turn;
    bool has_news;
    gint64 again_at;
    LsTrouble trouble;
} Dispatcher;

static void note_news(const char *payload, void *data)
{
    Dispatcher *dispatcher = data;
    dispatcher->has_news = true;
    /* The lock went with the last connection. */
    dispatcher->has_turn &= payload != NULL;
}

static bool take_turn(Dispatcher *dispatcher, GError **error)
{
    g_autoptr(PGresult) turn =
        ls_db_run(dispatcher->courier.db, "services/automator/webhooks/sql/take-turn", LS_NO_PARAMS, error);
    dispatcher->has_turn =
        turn && ls_db_bool(turn, 0, 0) &&
        (dispatcher->has_turn || ls_records_check_inherited(dispatcher->courier.records, error));
    return dispatcher->has_turn;
}

static gboolean is_idle(void *id, void *receiver, void *busy)
{
    for (int row = 0; row < PQntuples(busy); row++)
        if (g_str_equal(id, ls_db_text(busy, row, WEBHOOK_ID)))
            return false;
    return !ls_receiver_is_sending(receiver);
}

static void hold(Dispatcher *dispatcher, bool holding)
{
    if (holding != dispatcher->holding)
        (holding ? ls_service_hold : ls_service_release)(dispatcher->courier.service);
    dispatcher->holding = holding;
}

static bool serve(Dispatcher *dispatcher, const PGresult *busy, int row, GError **error)
{
    const char *id = ls_db_text(busy, row, WEBHOOK_ID);
    if (!g_hash_table_contains(dispatcher->receivers, id))
        g_hash_table_insert(dispatcher->receivers, g_strdup(id), ls_receiver_new(&dispatcher->courier, id));
    LsReceiver *receiver = g_hash_table_lookup(dispatcher->receivers, id);
    if (ls_receiver_is_sending(receiver))
        return true;
    bool served =
        ls_receiver_serve(receiver, ls_db_text(busy, row, CHANGED_BY), &dispatcher->again_at, error);
    if (ls_receiver_is_sending(receiver)) {
        dispatcher->sending++;
        hold(dispatcher, true);
    }
    return served;
}

/* Nothing more is sent while what was sent cannot be recorded. */
static bool run_round(Dispatcher *dispatcher, GError **error)
{
    LsRecords *records = dispatcher->courier.records;
    if (!ls_records_publish(records, error))
        return false;
    hold(dispatcher, dispatcher->sending > 0);
    if (ls_service_stopping(dispatcher->courier.service))
        return true;
    g_autoptr(PGresult) busy =
        ls_records_confirm(records, error)
            ? ls_db_run(dispatcher->courier.db, "services/automator/webhooks/sql/busy", LS_NO_PARAMS, error)
            : NULL;
    if (!busy)
        return false;
    g_hash_table_foreach_remove(dispatcher->receivers, is_idle, busy);
    if (PQntuples(busy) > 0 && !take_turn(dispatcher, error))
        return false;
    /* One webhook's trouble must not hold up the next. */
    bool well = true;
    for (int row = 0; row < PQntuples(busy); row++)
        well &= serve(dispatcher, busy, row, well ? error : NULL);
    return well;
}

static void dispatch(Dispatcher *dispatcher)
{
    dispatcher->has_news = false;
    dispatcher->again_at = g_get_monotonic_time() + LONGEST_SLEEP;
    g_autoptr(GError) error = NULL;
    bool well = run_round(dispatcher, &error);
    ls_trouble_report(&dispatcher->trouble, "delivering webhooks", error);
    if (!well || ls_records_are_pending(dispatcher->courier.records))
        dispatcher->again_at =
            MIN(dispatcher->again_at, g_get_monotonic_time() + (well ? CONFIRM_PAUSE : OWN_RETRY));
}

static void collect_answers(Dispatcher *dispatcher)
{
    int count;
    curl_multi_perform(dispatcher->courier.multi, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(dispatcher->courier.multi, &count));) {
        LsReceiver *receiver = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &receiver);
        ls_receiver_finish(receiver, message->data.result);
        dispatcher->sending--;
        dispatcher->has_news = true;
    }
}

static void *run(void *data)
{
    Dispatcher *dispatcher = data;
    for (;;) {
        /* A round can bring in notifications, which the socket then no longer shows. */
        int socket = ls_db_listen(dispatcher->courier.db, LS_WEBHOOK_CHANNEL, note_news, dispatcher);
        GTimeSpan wait = dispatcher->has_news ? 0 : dispatcher->again_at - g_get_monotonic_time();
        if (wait <= 0) {
            dispatch(dispatcher);
        } else {
            struct curl_waitfd database = { socket, CURL_WAIT_POLLIN };
            int milliseconds =
                (int)((socket < 0 ? MIN(wait, OWN_RETRY) : wait) / G_TIME_SPAN_MILLISECOND) + 1;
            curl_multi_poll(dispatcher->courier.multi, &database, socket >= 0, milliseconds, NULL);
        }
        collect_answers(dispatcher);
    }
    return NULL;
}

bool ls_webhooks_start(LsService *service, GError **error)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    LsDb *db = ls_db_new(LS_DB_READ_ONLY);
    Dispatcher *dispatcher = g_new0(Dispatcher, 1);
    dispatcher->courier =
        (LsCourier){ service, db, curl_multi_init(), ls_records_new(ls_service_stream(service), db) };
    dispatcher->receivers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ls_receiver_free);
    g_thread_unref(g_thread_new("webhooks", run, dispatcher));
    return true;
}
