#include "common/announce.h"

#include "common/stream/internal.h"

typedef struct {
    char *subject;
    void (*heard)(const char *text);
} Listener;

void ls_stream_announce(LsStream *stream, const char *subject, const char *text, bool at_once)
{
    if (ls_stream_is_ready(stream))
        natsConnection_PublishString(at_once ? stream->connection : stream->unhurried, subject, text);
}

static void on_notice(natsConnection *connection, natsSubscription *subscription, natsMsg *delivery,
                      void *listener)
{
    g_autoptr(natsMsg) notice = delivery;
    if (natsMsg_GetDataLength(notice) > 0)
        ((Listener *)listener)->heard(natsMsg_GetData(notice));
}

static void subscribe(natsConnection *connection, void *listener)
{
    ls_stream_subscribe(connection, ((Listener *)listener)->subject, NULL, on_notice, listener);
}

void ls_stream_listen(LsStream *stream, const char *subject, void (*heard)(const char *text))
{
    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){ g_strdup(subject), heard };
    ls_stream_add_part(stream, &(LsStreamPart){ .subscribe = subscribe, .data = listener });
}
