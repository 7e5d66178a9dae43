#include "services/materializer/writer.h"

#include "common/error.h"
#include "common/log.h"
#include "common/metrics.h"
#include "services/materializer/batch.h"
#include "services/materializer/schema.h"
#include "services/materializer/stall.h"
#include "services/materializer/turns.h"

#include <stdatomic.h>
#include <unistd.h>

#define BATCH_MESSAGES 2000
#define BATCH_BYTES ((size_t)1024 * 1024)
/* How long the messages of a copy that died are stuck. A repeat costs one look in the ledger. */
#define ACK_WAIT (4 * G_TIME_SPAN_SECOND)
#define RETRY_DELAY (100 * G_TIME_SPAN_MILLISECOND)
#define EXIT_UNFIT 2

static struct {
    LsService *service;
    LsDb *db;
    LsConsumer *consumers[LS_LANES];
    GAsyncQueue *wakeups;
    LsTurns turns;
    LsTrouble trouble;
    atomic_bool ready;
} writer;

bool ls_writer_is_ready(void)
{
    return writer.ready;
}

static void wake(void *unused)
{
    g_async_queue_push(writer.wakeups, &writer);
}

/* Recovered messages all go by the unfiltered consumer, which keeps them in their old order. */
static bool is_live(const LsMessage *message, void *unused)
{
    return message->lane == LS_LANE_LIVE && !message->recovered;
}

static bool is_bulk(const LsMessage *message, void *unused)
{
    return !is_live(message, NULL);
}

static GPtrArray *take_batch(LsLane lane, bool *is_full)
{
    GPtrArray *batch = ls_messages_new();
    guint share = ls_turns_share(&writer.turns, lane, g_get_monotonic_time());
    size_t bytes = 0;
    for (LsMessage *message; !*is_full && (message = ls_consumer_take(writer.consumers[lane]));) {
        g_ptr_array_add(batch, message);
        bytes += message->length;
        *is_full = batch->len >= BATCH_MESSAGES / share || bytes >= BATCH_BYTES / share;
    }
    return batch;
}

/* An outage is no message's fault, so it is waited out. The database that comes back may be an empty one. */
static void store_patiently(const GPtrArray *batch)
{
    for (int tries = 1;; tries++) {
        g_autoptr(GError) error = NULL;
        writer.ready = (writer.ready || ls_schema_migrate(writer.db, &error)) &&
                       ls_batch_store(writer.db, batch, &error);
        if (g_error_matches(error, LS_ERROR, LS_ERROR_FAILED)) {
            g_warning("%s", error->message);
            _exit(EXIT_UNFIT);
        }
        /* A server that starts together with us takes a moment, which is not worth a line. */
        if (writer.ready || tries > 10)
            ls_trouble_report(&writer.trouble, "writing to the database", error);
        if (writer.ready)
            return;
        g_usleep(RETRY_DELAY);
    }
}

static bool serve_lane(LsLane lane)
{
    bool is_full = false;
    g_autoptr(GPtrArray) batch = take_batch(lane, &is_full);
    if (batch->len == 0 && writer.ready)
        return false;
    ls_service_hold(writer.service);
    gint64 start = g_get_monotonic_time();
    ls_stall_note_begun(writer.db);
    store_patiently(batch);
    ls_stall_note_stored();
    const LsEvent *last = batch->len > 0 ? ((LsMessage *)batch->pdata[batch->len - 1])->event : NULL;
    ls_turns_note(&writer.turns, &(LsStoredBatch){ lane, last, is_full, start, g_get_monotonic_time() });
    ls_measure(LS_METRIC_BATCH_SECONDS, ls_seconds_since(start), ls_lane_name(lane), NULL);
    ls_measure(LS_METRIC_MESSAGES, batch->len, ls_lane_name(lane), NULL);
    for (guint i = 0; i < batch->len; i++)
        ls_message_ack(batch->pdata[i]);
    ls_service_release(writer.service);
    return true;
}

static void *run(void *unused)
{
    while (!ls_service_stopping(writer.service)) {
        while (g_async_queue_try_pop(writer.wakeups))
            continue;
        bool live = serve_lane(LS_LANE_LIVE);
        GTimeSpan bulk_wait = writer.turns.bulk_due_at - g_get_monotonic_time();
        bool bulk = bulk_wait <= 0 && serve_lane(LS_LANE_BULK);
        if (live || bulk)
            continue;
        if (bulk_wait > 0)
            g_async_queue_timeout_pop(writer.wakeups, (guint64)bulk_wait);
        else
            g_async_queue_pop(writer.wakeups);
    }
    return NULL;
}

void ls_writer_start(LsService *service)
{
    LsStream *stream = ls_service_stream(service);
    /* A counter that first appears with its first rise would set off no alert. */
    ls_measure(LS_METRIC_DEAD_LETTERS, 0, NULL, NULL);
    writer.service = service;
    writer.db = ls_db_new(LS_DB_WRITER);
    writer.wakeups = g_async_queue_new();
    writer.consumers[LS_LANE_LIVE] = ls_consumer_new(
        stream, &(LsConsumerSpec){ "materializer-live", "life.live.>", ACK_WAIT, wake, .wanted = is_live });
    /* A filter cannot say "all but live", and a message in neither lane must not go unnoticed. */
    writer.consumers[LS_LANE_BULK] = ls_consumer_new(
        stream, &(LsConsumerSpec){ "materializer-bulk", NULL, ACK_WAIT, wake, .wanted = is_bulk });
    g_thread_unref(g_thread_new("writer", run, NULL));
}
