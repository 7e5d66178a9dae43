#include "common/scan.h"

#include "common/error.h"
#include "common/id.h"
#include "common/json.h"
#include "common/stream/internal.h"

#include <string.h>

#define PULL_MESSAGES 1000
#define SILENCE_LIMIT_MS 3000
/* The server removes the consumer once we have left it alone for this long. */
#define IDLE_LIMIT (60 * G_TIME_SPAN_SECOND)

struct LsScan {
    LsStream *stream;
    char *inbox;
    natsSubscription *subscription;
    char *consumer; /* NULL at the end */
    guint64 delivered;
    guint pulls;
};

LsScan *ls_scan_new(LsStream *stream)
{
    LsScan *scan = g_new0(LsScan, 1);
    scan->stream = stream;
    scan->inbox = g_strconcat("_INBOX.", ls_uuid_new().text, NULL);
    return scan;
}

static void finish(LsScan *scan)
{
    if (scan->consumer)
        json_decref(ls_stream_call(scan->stream, "CONSUMER.DELETE", scan->consumer, NULL, NULL));
    g_clear_pointer(&scan->consumer, g_free);
}

bool ls_scan_seek(LsScan *scan, guint64 sequence, GError **error)
{
    finish(scan);
    g_autoptr(json_t) request = json_pack(
        "{s:s, s:{s:s, s:I, s:s, s:I, s:b, s:i}}", /* clang-format off */
        "stream_name", LS_STREAM_NAME,
        "config",
            "deliver_policy", "by_start_sequence",
            "opt_start_seq", (json_int_t)sequence,
            "ack_policy", "none",
            "inactive_threshold", (json_int_t)IDLE_LIMIT * 1000,
            "mem_storage", true,
            "num_replicas", 1); /* clang-format on */
    g_autoptr(json_t) created = ls_stream_call(scan->stream, "CONSUMER.CREATE", NULL, request, error);
    if (!created)
        return false;
    scan->consumer = g_strdup(ls_json_text(created, "name"));
    scan->delivered = 0;

    g_autofree char *replies = g_strconcat(scan->inbox, ".*", NULL);
    if (!natsSubscription_IsValid(scan->subscription)) /* its connection was closed */
        g_clear_pointer(&scan->subscription, natsSubscription_Destroy);
    if (!scan->subscription &&
        natsConnection_SubscribeSync(&scan->subscription, scan->stream->connection, replies) != NATS_OK)
        return ls_fail(error, LS_ERROR_TRANSIENT, "NATS: cannot subscribe");
    natsSubscription_SetPendingLimits(scan->subscription, -1, -1);
    return true;
}

static const char *header(natsMsg *message, const char *name)
{
    const char *value = NULL;
    return natsMsgHeader_Get(message, name, &value) == NATS_OK ? value : "";
}

/* What an abandoned scan asked for may still be coming, so everything is checked against this one. */
static bool pull(LsScan *scan, GPtrArray *messages, bool *at_end, GError **error)
{
    g_autofree char *reply = g_strdup_printf("%s.%u", scan->inbox, ++scan->pulls);
    ls_stream_pull(scan->stream, scan->consumer, reply, PULL_MESSAGES, 0);
    while (messages->len < PULL_MESSAGES && !*at_end) {
        g_autoptr(natsMsg) delivery = NULL;
        natsStatus status = natsSubscription_NextMsg(&delivery, scan->subscription, SILENCE_LIMIT_MS);
        if (status != NATS_OK)
            return ls_fail(error, LS_ERROR_TRANSIENT, "NATS: reading the stream: %s",
                           natsStatus_GetText(status));

        if (g_str_equal(natsMsg_GetSubject(delivery), reply)) {
            *at_end = messages->len == 0 && g_str_equal(header(delivery, "Status"), "404");
            return messages->len > 0 || *at_end ||
                   ls_fail(error, LS_ERROR_TRANSIENT, "NATS: reading the stream: %s",
                           header(delivery, "Description"));
        }
        if (!natsMsg_GetReply(delivery) || !strstr(natsMsg_GetReply(delivery), scan->consumer))
            continue;
        LsMessage *message = ls_message_new(scan->stream, g_steal_pointer(&delivery));
        ls_message_read(message);
        g_ptr_array_add(messages, message);
        if (message->delivery != ++scan->delivered)
            return ls_fail(error, LS_ERROR_TRANSIENT, "NATS: a message went missing on its way here");
        if (message->pending == 0)
            break;
    }
    return true;
}

GPtrArray *ls_scan_next(LsScan *scan, GError **error)
{
    g_autoptr(GPtrArray) messages = ls_messages_new();
    bool at_end = !scan->consumer;
    if (!at_end && !pull(scan, messages, &at_end, error))
        return NULL;
    /* Once it has caught up, it does not chase what keeps coming. */
    if (at_end || ((LsMessage *)messages->pdata[messages->len - 1])->pending == 0)
        finish(scan);
    return g_steal_pointer(&messages);
}
