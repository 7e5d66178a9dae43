#include "common/stream/internal.h"

#include <string.h>

typedef struct {
    LsMessage message;
    LsStream *stream;
    natsMsg *delivery;
} Delivered;

/* The reply subject is $JS.ACK.[domain.account.]stream.consumer.tries.sequence.ours.time.pending[.more] */
static void read_position(LsMessage *message, const char *reply)
{
    const char *tokens[11] = { reply };
    size_t count = 1;
    for (const char *dot = reply; count < G_N_ELEMENTS(tokens) && (dot = strchr(dot + 1, '.'));)
        tokens[count++] = dot + 1;
    if (count < 9)
        return;
    const char *const *numbers = tokens + count - 4;
    message->sequence = g_ascii_strtoull(numbers[0], NULL, 10);
    message->delivery = g_ascii_strtoull(numbers[1], NULL, 10);
    message->stored_at = g_ascii_strtoll(numbers[2], NULL, 10) / 1000;
    message->pending = g_ascii_strtoull(numbers[3], NULL, 10);
}

LsMessage *ls_message_new(LsStream *stream, natsMsg *delivery)
{
    Delivered *delivered = g_new(Delivered, 1);
    *delivered = (Delivered){ .stream = stream, .delivery = delivery };
    LsMessage *message = &delivered->message;
    message->subject = natsMsg_GetSubject(delivery);
    message->bytes = natsMsg_GetData(delivery);
    message->length = (size_t)natsMsg_GetDataLength(delivery);
    message->lane = g_str_has_prefix(message->subject, "life.live.") ? LS_LANE_LIVE : LS_LANE_BULK;
    read_position(message, natsMsg_GetReply(delivery));

    const char *first_received = NULL;
    message->recovered = natsMsgHeader_Get(delivery, LS_RECOVERED_HEADER, &first_received) == NATS_OK;
    if (!message->recovered)
        natsMsgHeader_Get(delivery, LS_STILL_NEWS_HEADER, &first_received);
    gint64 time;
    if (first_received && ls_time_parse(first_received, &time, NULL))
        message->stored_at = time;
    return message;
}

void ls_message_ack(LsMessage *message)
{
    const Delivered *delivered = (Delivered *)message;
    natsConnection_Publish(delivered->stream->unhurried, natsMsg_GetReply(delivered->delivery), NULL, 0);
}

void ls_message_read(LsMessage *message)
{
    message->event =
        ls_event_parse(message->bytes, message->length, message->lane, message->stored_at, &message->fault);
}

void ls_message_free(LsMessage *message)
{
    natsMsg_Destroy(((Delivered *)message)->delivery);
    ls_event_unref(message->event);
    g_clear_error(&message->fault);
    g_free(message);
}

GPtrArray *ls_messages_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ls_message_free);
}
