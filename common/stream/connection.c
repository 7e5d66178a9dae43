/* The thread that keeps the connection, the stream and everything that hangs on them in working order. */
#include "common/config.h"
#include "common/error.h"
#include "common/json.h"
#include "common/log.h"
#include "common/stream/internal.h"

#define TICK (200 * G_TIME_SPAN_MILLISECOND)
#define CHECK_INTERVAL (3 * G_TIME_SPAN_SECOND)
/* For a while after connecting we check at every tick: the materializer may find our consumers broken, and
 * delete them. */
#define WATCHFUL_TIME (10 * G_TIME_SPAN_SECOND)
#define CONNECT_RETRY_MS 50
#define LONGEST_REOPEN_PAUSE (30 * G_TIME_SPAN_SECOND)
/* The server holds every id of this long in memory. Later repeats are the ledger's to drop. */
#define DUPLICATE_WINDOW (20 * G_TIME_SPAN_SECOND)

/* Every connection and subscription that we have made. None is destroyed, since another thread may be in a
 * call on one that has been closed. Only the stream's thread adds to it. */
static GSList *handles;

static void on_reconnected(natsConnection *connection, void *stream)
{
    ((LsStream *)stream)->reconnected = true;
}

static void on_async_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                           void *unused)
{
    g_warning("NATS: %s", natsStatus_GetText(status));
}

static void set_options(LsStream *stream, natsOptions *options)
{
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, 200);
    /* A write to a server that has stopped reading must not hold its caller for ever. */
    natsOptions_SetWriteDeadline(options, 2000);
    natsOptions_SetReconnectedCB(options, on_reconnected, stream);
    natsOptions_SetErrorHandler(options, on_async_error, NULL);
}

/* nats.c's own retry of the first connect gives up after a failed handshake. */
static natsConnection *connect_patiently(natsOptions *options)
{
    LsTrouble trouble = { 0 };
    natsConnection *connection = NULL;
    for (int tries = 1;; tries++) {
        natsStatus status = natsConnection_Connect(&connection, options);
        if (status == NATS_OK)
            break;
        /* Servers that start together with us take a moment, which is not worth a line. */
        g_autoptr(GError) error =
            g_error_new_literal(LS_ERROR, LS_ERROR_TRANSIENT, natsStatus_GetText(status));
        if (tries >= 20)
            ls_trouble_report(&trouble, "connecting to NATS", error);
        g_usleep((gulong)MIN(tries, 20) * CONNECT_RETRY_MS * 1000 / 2);
    }
    ls_trouble_report(&trouble, "connecting to NATS", NULL);
    handles = g_slist_prepend(handles, connection);
    ls_event_limit_size((size_t)natsConnection_GetMaxPayload(connection));
    return connection;
}

static bool ensure_stream(LsStream *stream, GError **error)
{
    g_autoptr(GError) lookup = NULL;
    g_autoptr(json_t) info = ls_stream_call(stream, "STREAM.INFO", NULL, NULL, &lookup);
    if (info)
        return true;
    if (!g_error_matches(lookup, LS_ERROR, LS_ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&lookup));
        return false;
    }
    /* The server calls a stream missing while it still deletes its files, and a new one's with them. */
    if (stream->exists)
        g_usleep(G_TIME_SPAN_SECOND);
    g_autoptr(json_t) config =
        json_pack("{s:s, s:[s], s:s, s:s, s:I, s:i}", /* clang-format off */
        "name", LS_STREAM_NAME,
        "subjects", "life.>",
        "storage", "file",
        "discard", "new",
        "duplicate_window", (json_int_t)DUPLICATE_WINDOW * 1000,
        "num_replicas", (int)ls_setting_number("LIFESTREAM_STREAM_REPLICAS")); /* clang-format on */
    g_autoptr(json_t) created = ls_stream_call(stream, "STREAM.CREATE", NULL, config, error);
    return created != NULL;
}

static bool ensure_all(LsStream *stream, const GPtrArray *parts, bool reconnected, GError **error)
{
    if (!ensure_stream(stream, error))
        return false;
    for (guint i = 0; i < parts->len; i++) {
        const LsStreamPart *part = parts->pdata[i];
        if (part->ensure && !part->ensure(reconnected, part->data, error))
            return false;
    }
    return true;
}

static bool is_connected(LsStream *stream)
{
    return stream->connection && natsConnection_Status(stream->connection) == NATS_CONN_STATUS_CONNECTED &&
           natsConnection_Status(stream->unhurried) == NATS_CONN_STATUS_CONNECTED;
}

/* Others get the new connection only once the server knows its subscriptions, or they would miss answers. */
static void open_connections(LsStream *stream, const GPtrArray *parts)
{
    natsOptions_SetPingInterval(stream->options, 5000);
    natsOptions_SetSendAsap(stream->options, false);
    stream->unhurried = connect_patiently(stream->options);
    natsOptions_SetPingInterval(stream->options, 2000);
    natsOptions_SetSendAsap(stream->options, true);
    natsConnection *connection = connect_patiently(stream->options);
    for (guint i = 0; i < parts->len; i++) {
        const LsStreamPart *part = parts->pdata[i];
        if (part->subscribe)
            part->subscribe(connection, part->data);
    }
    natsConnection_FlushTimeout(connection, 1000);
    stream->connection = connection;
}

/* Whatever its options say, nats.c gives a connection up when its login is refused twice, or when the server
 * sends an error that it does not know. */
static bool reopen_if_closed(LsStream *stream, const GPtrArray *parts, gint64 connected_at)
{
    natsConnection *closed =
        natsConnection_IsClosed(stream->connection) ? stream->connection : stream->unhurried;
    /* Each try leaves handles behind, so a server that keeps doing this is tried ever less often. */
    GTimeSpan pause = MIN(stream->replacements * TICK, LONGEST_REOPEN_PAUSE);
    if (!natsConnection_IsClosed(closed) || g_get_monotonic_time() < connected_at + pause)
        return false;
    const char *reason = "";
    natsConnection_GetLastError(closed, &reason);
    g_warning("NATS closed the connection (%s); opening another", reason);

    natsConnection_Close(stream->connection);
    natsConnection_Close(stream->unhurried);
    stream->replacements++;
    open_connections(stream, parts);
    stream->reconnected = true;
    return true;
}

static void *keep(void *data)
{
    LsStream *stream = data;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    open_connections(stream, parts);

    LsTrouble trouble = { 0 };
    gint64 next_check = 0;
    gint64 connected_at = g_get_monotonic_time();
    for (;;) {
        LsStreamPart *added = g_async_queue_timeout_pop(stream->new_parts, TICK);
        for (; added; added = g_async_queue_try_pop(stream->new_parts)) {
            if (added->subscribe)
                added->subscribe(stream->connection, added->data);
            g_ptr_array_add(parts, added);
            next_check = 0;
        }
        if (reopen_if_closed(stream, parts, connected_at))
            connected_at = g_get_monotonic_time();
        if (is_connected(stream) && (stream->reconnected || g_get_monotonic_time() >= next_check)) {
            g_autoptr(GError) error = NULL;
            bool reconnected = atomic_exchange(&stream->reconnected, false);
            bool well = ensure_all(stream, parts, reconnected, &error);
            gint64 now = g_get_monotonic_time();
            connected_at = reconnected ? now : connected_at;
            stream->exists = stream->exists || well;
            stream->parts_ensured = well ? parts->len : stream->parts_ensured;
            next_check = well && now > connected_at + WATCHFUL_TIME ? now + CHECK_INTERVAL : 0;
            ls_trouble_report(&trouble, "checking the stream", error);
        }
        for (guint i = 0; i < parts->len; i++) {
            const LsStreamPart *part = parts->pdata[i];
            if (part->tick)
                part->tick(part->data);
        }
    }
    return NULL;
}

LsStream *ls_stream_open(GError **error)
{
    natsOptions *options = ls_nats_options_new(ls_setting("NATS_URL"), error);
    if (!options)
        return NULL;
    LsStream *stream = g_new0(LsStream, 1);
    stream->options = options;
    set_options(stream, options);
    stream->new_parts = g_async_queue_new();
    stream->publisher = ls_publisher_new(stream);
    g_thread_unref(g_thread_new("stream", keep, stream));
    return stream;
}

void ls_stream_add_part(LsStream *stream, const LsStreamPart *part)
{
    stream->parts_added++;
    g_async_queue_push(stream->new_parts, g_memdup2(part, sizeof *part));
}

void ls_stream_subscribe(natsConnection *connection, const char *subject, const char *queue,
                         natsMsgHandler handler, void *data)
{
    natsSubscription *subscription = NULL;
    natsStatus status =
        queue ? natsConnection_QueueSubscribe(&subscription, connection, subject, queue, handler, data)
              : natsConnection_Subscribe(&subscription, connection, subject, handler, data);
    if (status == NATS_CONNECTION_CLOSED)
        return; /* we shall be asked again, for the next connection */
    if (status != NATS_OK)
        g_error("subscribing to %s: %s", subject, natsStatus_GetText(status));
    handles = g_slist_prepend(handles, subscription);
    natsSubscription_SetPendingLimits(subscription, -1, -1);
}

bool ls_stream_is_ready(LsStream *stream)
{
    return stream->exists && is_connected(stream);
}

bool ls_stream_is_set_up(LsStream *stream)
{
    return stream->parts_ensured == stream->parts_added;
}

guint64 ls_stream_reconnects(LsStream *stream)
{
    guint64 reconnects = 0;
    natsStatistics *statistics = NULL;
    if (stream->connection && natsStatistics_Create(&statistics) == NATS_OK &&
        natsConnection_GetStats(stream->connection, statistics) == NATS_OK)
        natsStatistics_GetCounts(statistics, NULL, NULL, NULL, NULL, &reconnects);
    natsStatistics_Destroy(statistics);
    /* A new connection counts from zero again. */
    return ((guint64)stream->replacements << 32) + reconnects;
}

void ls_stream_flush(LsStream *stream)
{
    if (is_connected(stream) && natsConnection_FlushTimeout(stream->unhurried, 1000) == NATS_OK)
        natsConnection_FlushTimeout(stream->connection, 1000);
}
