/* Publishing, with each acknowledgement matched to its caller by the number that ends the reply subject. */
#include "common/error.h"
#include "common/event-files.h"
#include "common/id.h"
#include "common/json.h"
#include "common/log.h"
#include "common/metrics.h"
#include "common/stream/internal.h"

#include <string.h>

#define ACK_LIMIT (3 * G_TIME_SPAN_SECOND)
#define EXPIRY_CHECK_MS 100
/* So many events take as long to send one by one as the unhurried connection waits. */
#define MANY 100

typedef struct {
    guint64 number;
    gint64 deadline;
    LsLane lane;
    LsPublished done;
    void *data;
    LsEvent *watched; /* or NULL */
} Pending;

struct LsPublisher {
    char *inbox;
    GMutex lock;
    guint64 last_number;
    GHashTable *pending; /* a set of Pending, by number */
    bool expiry_running;
};

static void (*_Atomic file_watcher)(const char *sha256);

void ls_stream_watch_files(void (*named)(const char *sha256))
{
    file_watcher = named;
}

static void report_files(const LsEvent *event)
{
    /* GCC calls through an atomic pointer with a plain load. */
    void (*named)(const char *sha256) = file_watcher;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    ls_event_files(event, files);
    for (guint i = 0; i < files->len; i++)
        named(((const LsFile *)files->pdata[i])->sha256);
}

static void complete(LsPublisher *publisher, guint64 number, const GError *error)
{
    g_autofree Pending *pending = NULL;
    g_mutex_lock(&publisher->lock);
    g_hash_table_steal_extended(publisher->pending, &number, (void **)&pending, NULL);
    g_mutex_unlock(&publisher->lock);
    if (!pending)
        return;
    ls_measure(LS_METRIC_PUBLISHED, 1, ls_lane_name(pending->lane), error ? "failed" : "stored");
    if (pending->watched && !error)
        report_files(pending->watched);
    ls_event_unref(pending->watched);
    pending->done(error, pending->data);
}

static void on_ack(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                   void *publisher)
{
    g_autoptr(natsMsg) ack = message;
    g_autoptr(GError) error = NULL;
    /* Nearly every answer is a success, and is not worth parsing. */
    if (natsMsg_GetDataLength(ack) == 0 || !g_str_has_prefix(natsMsg_GetData(ack), "{\"stream\":"))
        json_decref(ls_stream_read_answer(ack, &error));
    if (error)
        error->code = LS_ERROR_TRANSIENT;
    complete(publisher, g_ascii_strtoull(strrchr(natsMsg_GetSubject(ack), '.') + 1, NULL, 10), error);
}

/* On the main loop, because the stream's thread may be waiting for the same silent server. */
static gboolean expire(void *data)
{
    LsPublisher *publisher = data;
    g_autoptr(GArray) late = g_array_new(FALSE, FALSE, sizeof(guint64));
    gint64 now = g_get_monotonic_time();

    g_mutex_lock(&publisher->lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, publisher->pending);
    for (Pending *pending; g_hash_table_iter_next(&each, (void **)&pending, NULL);)
        if (pending->deadline <= now)
            g_array_append_val(late, pending->number);
    bool goes_on = publisher->expiry_running = g_hash_table_size(publisher->pending) > 0;
    g_mutex_unlock(&publisher->lock);

    g_autoptr(GError) error =
        g_error_new(LS_ERROR, LS_ERROR_TRANSIENT, "NATS: the stream did not acknowledge in time");
    for (guint i = 0; i < late->len; i++)
        complete(publisher, g_array_index(late, guint64, i), error);
    return goes_on;
}

static guint64 expect_ack(LsPublisher *publisher, const LsEvent *event, const char *stamp_header,
                          LsPublished done, void *data)
{
    Pending *pending = g_new(Pending, 1);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&publisher->lock);
    *pending =
        (Pending){ ++publisher->last_number, g_get_monotonic_time() + ACK_LIMIT, event->lane, done, data };
    pending->watched = file_watcher && !stamp_header ? ls_event_ref(event) : NULL;
    g_hash_table_add(publisher->pending, pending);
    if (!publisher->expiry_running)
        g_timeout_add(EXPIRY_CHECK_MS, expire, publisher);
    publisher->expiry_running = true;
    return pending->number;
}

static natsStatus send_event(natsConnection *connection, const LsEvent *event, const char *stamp_header,
                             const char *reply)
{
    g_autofree char *subject = g_strconcat("life.", ls_lane_name(event->lane), ".", event->event_type, NULL);
    g_autoptr(natsMsg) message = NULL;
    natsStatus status =
        natsMsg_Create(&message, subject, reply, (const char *)event->bytes, (int)event->length);
    if (status == NATS_OK)
        status = natsMsgHeader_Set(message, "Nats-Msg-Id", event->id);
    if (status == NATS_OK && stamp_header)
        status = natsMsgHeader_Set(message, stamp_header, ls_time_format(event->received_at).text);
    return status == NATS_OK ? natsConnection_PublishMsg(connection, message) : status;
}

static void publish(LsStream *stream, const LsEvent *event, bool among_many, const char *stamp_header,
                    LsPublished done, void *data)
{
    LsPublisher *publisher = stream->publisher;
    guint64 number = expect_ack(publisher, event, stamp_header, done, data);
    ls_log_event(G_LOG_LEVEL_DEBUG, event, "publishing");
    char reply[96];
    g_snprintf(reply, sizeof reply, "%s.%" G_GUINT64_FORMAT, publisher->inbox, number);

    /* While the server is away nats.c would buffer the event, and we would promise too much. */
    natsStatus status = NATS_NO_SERVER;
    if (ls_stream_is_ready(stream))
        status = send_event(among_many ? stream->unhurried : stream->connection, event, stamp_header, reply);
    if (status != NATS_OK) {
        g_autoptr(GError) error =
            g_error_new(LS_ERROR, LS_ERROR_TRANSIENT, "NATS: %s", natsStatus_GetText(status));
        complete(publisher, number, error);
    }
}

void ls_stream_publish(LsStream *stream, const LsEvent *event, LsPublished done, void *data)
{
    publish(stream, event, false, NULL, done, data);
}

void ls_stream_publish_each(LsStream *stream, const GPtrArray *events, bool among_many, LsPublished done,
                            void *data)
{
    for (guint i = 0; i < events->len; i++)
        publish(stream, events->pdata[i], among_many || events->len >= MANY, NULL, done, data);
}

static void queue_outcome(const GError *error, void *outcomes)
{
    /* A queue cannot hold NULL, so it stands for success itself. */
    g_async_queue_push(outcomes, error ? g_error_copy(error) : outcomes);
    g_async_queue_unref(outcomes);
}

static bool publish_all(LsStream *stream, const GPtrArray *events, const char *stamp_header, GError **error)
{
    g_autoptr(GAsyncQueue) outcomes = g_async_queue_new();
    for (guint i = 0; i < events->len; i++)
        publish(stream, events->pdata[i], events->len >= MANY, stamp_header, queue_outcome,
                g_async_queue_ref(outcomes));
    bool stored = true;
    for (guint i = 0; i < events->len; i++) {
        void *outcome = g_async_queue_pop(outcomes);
        if (outcome != outcomes) {
            g_propagate_error(stored ? error : NULL, outcome);
            stored = false;
        }
    }
    return stored;
}

bool ls_stream_publish_all(LsStream *stream, const GPtrArray *events, GError **error)
{
    return publish_all(stream, events, NULL, error);
}

bool ls_stream_recover_all(LsStream *stream, const GPtrArray *events, bool as_news, GError **error)
{
    return publish_all(stream, events, as_news ? LS_STILL_NEWS_HEADER : LS_RECOVERED_HEADER, error);
}

static void subscribe_to_acks(natsConnection *connection, void *publisher)
{
    g_autofree char *subject = g_strconcat(((LsPublisher *)publisher)->inbox, ".*", NULL);
    ls_stream_subscribe(connection, subject, NULL, on_ack, publisher);
}

LsPublisher *ls_publisher_new(LsStream *stream)
{
    LsPublisher *publisher = g_new0(LsPublisher, 1);
    publisher->inbox = g_strconcat("_INBOX.", ls_uuid_new().text, NULL);
    publisher->pending = g_hash_table_new(g_int64_hash, g_int64_equal);
    ls_stream_add_part(stream, &(LsStreamPart){ .subscribe = subscribe_to_acks, .data = publisher });
    return publisher;
}
