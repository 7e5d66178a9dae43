/* One pull request is open at a time. The next is sent only while the queue has room, which is what
 * bounds our memory. */
#include "common/consumer.h"

#include "common/error.h"
#include "common/id.h"
#include "common/json.h"
#include "common/metrics.h"
#include "common/stream/internal.h"

#include <string.h>

#define PULL_MESSAGES 2000
#define PULL_EXPIRY (3 * G_TIME_SPAN_SECOND)
#define MAX_ACK_PENDING 50000
#define DOZE_AFTER G_TIME_SPAN_MINUTE
#define DOZE (30 * G_TIME_SPAN_SECOND)

struct LsConsumer {
    LsStream *stream;
    LsConsumerSpec spec;
    char *inbox;
    GMutex lock;
    GQueue queue;
    size_t queued_bytes;
    bool exists;
    guint pulls;          /* so far; the open one's number ends its reply subject */
    guint still_to_come;  /* of the open pull; 0 if none is open */
    gint64 pull_deadline; /* the server does not always say that a pull has expired */
    gint64 stirred_at;    /* by a message, a reconnect or the loss of the durable */
    gint64 checked_at;
};

/* With the lock held. */
static bool is_dozing(const LsConsumer *consumer)
{
    return consumer->spec.may_doze && g_get_monotonic_time() > consumer->stirred_at + DOZE_AFTER;
}

static void pull_if_room(LsConsumer *consumer)
{
    g_mutex_lock(&consumer->lock);
    bool open = consumer->still_to_come > 0;
    bool pulls = consumer->exists && !open && consumer->queue.length < PULL_MESSAGES &&
                 consumer->queued_bytes < LS_PULL_BYTES;
    GTimeSpan expiry = pulls && is_dozing(consumer) ? DOZE : PULL_EXPIRY;
    if (pulls) {
        consumer->pulls++;
        consumer->still_to_come = PULL_MESSAGES;
        consumer->pull_deadline = g_get_monotonic_time() + expiry + G_TIME_SPAN_SECOND / 2;
    }
    guint number = consumer->pulls;
    g_mutex_unlock(&consumer->lock);
    if (!pulls)
        return;

    g_autofree char *reply = g_strdup_printf("%s.%u", consumer->inbox, number);
    ls_stream_pull(consumer->stream, consumer->spec.name, reply, PULL_MESSAGES, expiry);
}

/* Reading a message here, on the subscription's thread, overlaps with the work on those before it. */
static void enqueue(LsConsumer *consumer, natsMsg *delivery)
{
    const LsConsumerSpec *spec = &consumer->spec;
    LsMessage *message = ls_message_new(consumer->stream, delivery);
    bool wanted = !spec->wanted || spec->wanted(message, spec->data);
    if (wanted)
        ls_message_read(message);

    g_mutex_lock(&consumer->lock);
    bool first = wanted && consumer->queue.length == 0;
    consumer->stirred_at = g_get_monotonic_time();
    consumer->still_to_come -= consumer->still_to_come > 0;
    if (wanted) {
        g_queue_push_tail(&consumer->queue, message);
        consumer->queued_bytes += message->length;
    }
    g_mutex_unlock(&consumer->lock);

    if (first)
        spec->arrived(spec->data);
    if (!wanted) {
        ls_message_ack(message);
        ls_message_free(message);
    }
}

/* A status ends the pull that it answers. After one that means trouble, the next waits for a tick. */
static bool end_pull(LsConsumer *consumer, natsMsg *status)
{
    guint number = (guint)g_ascii_strtoull(strrchr(natsMsg_GetSubject(status), '.') + 1, NULL, 10);
    const char *description = "";
    natsMsgHeader_Get(status, "Description", &description);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&consumer->lock);
    if (number == consumer->pulls)
        consumer->still_to_come = 0;
    return description && (strstr(description, "Timeout") || strstr(description, "MaxBytes"));
}

static void on_delivery(natsConnection *connection, natsSubscription *subscription, natsMsg *delivery,
                        void *consumer)
{
    if (natsMsg_GetReply(delivery)) {
        enqueue(consumer, delivery);
        pull_if_room(consumer);
        return;
    }
    if (end_pull(consumer, delivery))
        pull_if_room(consumer);
    natsMsg_Destroy(delivery);
}

static void subscribe(natsConnection *connection, void *consumer)
{
    g_autofree char *subject = g_strconcat(((LsConsumer *)consumer)->inbox, ".*", NULL);
    ls_stream_subscribe(connection, subject, NULL, on_delivery, consumer);
}

static bool create(LsConsumer *consumer, GError **error)
{
    const LsConsumerSpec *spec = &consumer->spec;
    g_autoptr(json_t) request = json_pack(
        "{s:s, s:{s:s, s:s*, s:s, s:s, s:I, s:i}}", /* clang-format off */
        "stream_name", LS_STREAM_NAME,
        "config",
            "durable_name", spec->name,
            "filter_subject", spec->filter,
            "deliver_policy", "new",
            "ack_policy", "explicit",
            "ack_wait", (json_int_t)spec->ack_wait * 1000,
            "max_ack_pending", MAX_ACK_PENDING); /* clang-format on */
    g_autoptr(json_t) created =
        ls_stream_call(consumer->stream, "CONSUMER.DURABLE.CREATE", spec->name, request, error);
    return created != NULL;
}

gint64 ls_consumer_lag(const json_t *info)
{
    return ls_json_int(info, "num_pending") + ls_json_int(info, "num_ack_pending");
}

static bool is_due_for_check(LsConsumer *consumer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&consumer->lock);
    return !is_dozing(consumer) || g_get_monotonic_time() >= consumer->checked_at + DOZE;
}

/* Pulling from a deleted consumer looks like an idle one, so we have to ask. */
static bool ensure(bool reconnected, void *data, GError **error)
{
    LsConsumer *consumer = data;
    if (!reconnected && !is_due_for_check(consumer))
        return true;
    g_autoptr(json_t) info =
        ls_stream_call(consumer->stream, "CONSUMER.INFO", consumer->spec.name, NULL, NULL);
    if (!info && !create(consumer, error))
        return false;
    ls_measure(LS_METRIC_LAG, (double)ls_consumer_lag(info), consumer->spec.name, NULL);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&consumer->lock);
    consumer->exists = true;
    consumer->checked_at = g_get_monotonic_time();
    if (reconnected || !info) {
        consumer->still_to_come = 0;
        consumer->stirred_at = consumer->checked_at;
    }
    return true;
}

static void tick(void *data)
{
    LsConsumer *consumer = data;
    g_mutex_lock(&consumer->lock);
    if (g_get_monotonic_time() > consumer->pull_deadline)
        consumer->still_to_come = 0;
    g_mutex_unlock(&consumer->lock);
    if (ls_stream_is_ready(consumer->stream))
        pull_if_room(consumer);
}

LsConsumer *ls_consumer_new(LsStream *stream, const LsConsumerSpec *spec)
{
    LsConsumer *consumer = g_new0(LsConsumer, 1);
    consumer->stream = stream;
    consumer->spec = *spec;
    consumer->stirred_at = g_get_monotonic_time();
    consumer->spec.name = g_strdup(spec->name);
    consumer->spec.filter = g_strdup(spec->filter);
    consumer->inbox = g_strconcat("_INBOX.", ls_uuid_new().text, NULL);
    ls_stream_add_part(stream, &(LsStreamPart){ subscribe, ensure, tick, consumer });
    return consumer;
}

LsMessage *ls_consumer_take(LsConsumer *consumer)
{
    g_mutex_lock(&consumer->lock);
    LsMessage *message = g_queue_pop_head(&consumer->queue);
    consumer->queued_bytes -= message ? message->length : 0;
    g_mutex_unlock(&consumer->lock);
    if (message)
        pull_if_room(consumer);
    return message;
}
