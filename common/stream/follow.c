/* A plain subscription hears of new events as soon as the stream does, and the stream is asked for the
 * earlier ones. The subscription comes first, so nothing falls between the two. */
#include "common/follow.h"

#include "common/error.h"
#include "common/json.h"
#include "common/stream/internal.h"
#include "common/text.h"

/* The server may have to open every block of the stream between one event and the next. */
#define SEARCH_LIMIT (10 * G_TIME_SPAN_SECOND)

typedef struct {
    LsStream *stream;
    char *subjects;
    LsEventsHeard follower;
    guint64 read_at; /* how many connects there had been when the stream was last read */
} Following;

/* What cannot be read is the materializer's to report, as a dead letter. */
static void add_event(GPtrArray *events, const void *bytes, size_t length)
{
    LsEvent *event = ls_event_parse(bytes, length, LS_LANE_LIVE, g_get_real_time(), NULL);
    if (event)
        g_ptr_array_add(events, event);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *delivery,
                       void *following)
{
    g_autoptr(natsMsg) message = delivery;
    g_autoptr(GPtrArray) events = ls_events_new();
    add_event(events, natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message));
    ((Following *)following)->follower(events, false);
}

static void subscribe(natsConnection *connection, void *following)
{
    ls_stream_subscribe(connection, ((Following *)following)->subjects, NULL, on_message, following);
}

/* Adds the first event after @sequence, and moves that on to it. */
static bool read_next(const Following *following, json_int_t *sequence, GPtrArray *events, GError **error)
{
    g_autoptr(json_t) request =
        json_pack("{s:I, s:s}", "seq", *sequence + 1, "next_by_subj", following->subjects);
    g_autoptr(json_t) answer = ls_stream_request(following->stream, "$JS.API.STREAM.MSG.GET." LS_STREAM_NAME,
                                                 request, SEARCH_LIMIT, error);
    if (!answer)
        return false;
    const json_t *message = json_object_get(answer, "message");
    gsize length = 0;
    g_autofree guchar *bytes = g_base64_decode(ls_text_or(ls_json_text(message, "data"), ""), &length);
    add_event(events, bytes, length);
    *sequence = ls_json_int(message, "seq");
    return true;
}

/* Asking first spares the server a search to the end of the stream for an event that is not there. */
static bool count_events(const Following *following, json_int_t *count, GError **error)
{
    g_autoptr(json_t) request = json_pack("{s:s}", "subjects_filter", following->subjects);
    g_autoptr(json_t) info = ls_stream_request(following->stream, "$JS.API.STREAM.INFO." LS_STREAM_NAME,
                                               request, SEARCH_LIMIT, error);
    const char *subject;
    const json_t *messages;
    json_object_foreach (json_object_get(json_object_get(info, "state"), "subjects"), subject, messages)
        *count += json_integer_value(messages);
    return info != NULL;
}

static bool catch_up(bool reconnected, void *data, GError **error)
{
    Following *following = data;
    /* @reconnected is told only once, and not at all if the stream was still away then. */
    guint64 connects = ls_stream_reconnects(following->stream) + 1;
    if (following->read_at == connects)
        return true;

    json_int_t count = 0;
    if (!count_events(following, &count, error))
        return false;
    g_autoptr(GPtrArray) events = ls_events_new();
    for (json_int_t sequence = 0; count > 0; count--)
        if (!read_next(following, &sequence, events, error))
            return false;
    following->follower(events, true);
    following->read_at = connects;
    return true;
}

void ls_stream_follow(LsStream *stream, const char *domain, LsEventsHeard follower)
{
    Following *following = g_new(Following, 1);
    *following = (Following){ stream, g_strconcat("life.live.", domain, ".*", NULL), follower };
    ls_stream_add_part(stream,
                       &(LsStreamPart){ .subscribe = subscribe, .ensure = catch_up, .data = following });
}
