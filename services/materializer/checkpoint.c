#include "services/materializer/checkpoint.h"

#include "common/consumer.h"
#include "common/error.h"
#include "common/json.h"
#include "common/stored.h"
#include "common/text.h"
#include "subjects/task.h"

enum {
    IDENTITY,
    LAST_POSITION,
    SEQUENCE,
    TIME,
    GAPS,
    POSITION,
    POSITION_GAPS,
    CONSUMERS,
    DATABASE,
    REREAD_FROM,
    REREAD_REQUESTS,
    FOLD_VERSION
};

bool ls_checkpoint_find_end(LsStream *stream, LsMark *mark, GError **error)
{
    g_autoptr(json_t) info = ls_stream_call(stream, "STREAM.INFO", NULL, NULL, error);
    const json_t *state = json_object_get(info, "state");
    mark->sequence = ls_json_int(state, "last_seq");
    mark->time = ls_json_time(state, "last_ts");
    mark->gaps = mark->sequence - ls_json_int(state, "messages");
    return info != NULL;
}

static bool is_consumer_of(const char *consumer, const char *name)
{
    for (LsLane lane = 0; lane < LS_LANES; lane++) {
        g_autofree char *ours = g_strconcat(name, "-", ls_lane_name(lane), NULL);
        if (g_str_equal(consumer, ours))
            return true;
    }
    return false;
}

static bool is_ours(const char *consumer)
{
    for (const LsTask *task = ls_tasks; task->name; task++)
        if (is_consumer_of(consumer, task->agent))
            return true;
    return is_consumer_of(consumer, "materializer");
}

/* After a power cut the stream can be shorter than a consumer's position, and the server then skips the
 * next messages without a word. */
static bool check_consumers(LsStream *stream, const json_t *consumers, LsLook *look, GError **error)
{
    const char *created[LS_LANES] = { NULL };
    bool sound = true;
    look->consumed = G_MAXINT64;
    size_t i;
    const json_t *consumer;
    json_array_foreach (consumers, i, consumer) {
        /* One that is being deleted is listed as null. */
        const char *name = ls_text_or(ls_json_text(consumer, "name"), "");
        gint64 delivered = ls_json_int(json_object_get(consumer, "delivered"), "stream_seq");
        if (delivered > look->end.sequence && is_ours(name)) {
            g_warning("the consumer %s is past the end of the stream, which has lost its tail", name);
            json_decref(ls_stream_call(stream, "CONSUMER.DELETE", name, NULL, NULL));
            sound = false;
        }
        bool live = g_str_equal(name, "materializer-live");
        if (!live && !g_str_equal(name, "materializer-bulk"))
            continue;
        created[live ? LS_LANE_LIVE : LS_LANE_BULK] = ls_json_text(consumer, "created");
        /* A filtered consumer with nothing to do need not have moved past the other lane's messages. */
        if (ls_consumer_lag(consumer) > 0)
            look->consumed =
                MIN(look->consumed, ls_json_int(json_object_get(consumer, "ack_floor"), "stream_seq"));
    }
    if (!sound || !created[LS_LANE_LIVE] || !created[LS_LANE_BULK])
        return ls_fail(error, LS_ERROR_TRANSIENT, "the consumers are being created");
    look->consumers = g_strconcat(created[LS_LANE_LIVE], " ", created[LS_LANE_BULK], NULL);
    return true;
}

static bool check_mark(LsStream *stream, LsLook *look, gint64 ledger_events, GError **error)
{
    const LsMark *mark = &look->mark;
    const LsMark *end = &look->end;
    look->mark_holds = end->sequence >= mark->sequence && end->gaps == mark->gaps &&
                       end->position >= mark->position && end->sequence - end->gaps >= ledger_events;
    if (!look->mark_holds || mark->sequence == 0 ||
        (end->sequence == mark->sequence && end->time == mark->time))
        return true;

    /* A stream that lost its tail gives the same numbers to other messages. */
    g_autoptr(json_t) request = json_pack("{s:I}", "seq", (json_int_t)mark->sequence);
    g_autoptr(json_t) message = ls_stored_find(stream, request, error);
    /* With the gaps as they should be, a message that is missing is one that we erased. */
    look->mark_holds = !json_is_object(message) || ls_json_time(message, "time") == mark->time;
    return message != NULL;
}

/* The order matters. The ledger is read first, so that the stream has had all its events; and the consumers
 * before the stream, so that one which is ahead of it is really broken. */
bool ls_checkpoint_look(LsDb *db, LsStream *stream, LsLook *look, GError **error)
{
    look->reconnects = ls_stream_reconnects(stream);
    g_autoptr(PGresult) row = ls_db_run(db, "services/materializer/sql/read-checkpoint", LS_NO_PARAMS, error);
    g_autoptr(json_t) list = row ? ls_stream_call(stream, "CONSUMER.LIST", NULL, NULL, error) : NULL;
    if (!list || !ls_checkpoint_find_end(stream, &look->end, error) ||
        !check_consumers(stream, json_object_get(list, "consumers"), look, error))
        return false;

    look->database = g_strdup(ls_db_text(row, 0, IDENTITY));
    look->end.position = ls_db_int(row, 0, LAST_POSITION);
    look->mark = (LsMark){ ls_db_int(row, 0, SEQUENCE), ls_db_time(row, 0, TIME), ls_db_int(row, 0, GAPS),
                           ls_db_int(row, 0, POSITION) };
    look->mark_is_ours = g_strcmp0(look->database, ls_db_text(row, 0, DATABASE)) == 0 &&
                         g_strcmp0(look->consumers, ls_db_text(row, 0, CONSUMERS)) == 0;
    look->reread_from = ls_db_int(row, 0, REREAD_FROM);
    look->reread_requests = ls_db_int(row, 0, REREAD_REQUESTS);
    look->fold_version = (int)ls_db_int(row, 0, FOLD_VERSION);
    if (!check_mark(stream, look, look->end.position - ls_db_int(row, 0, POSITION_GAPS), error))
        return false;
    if (!look->mark_holds)
        look->mark = (LsMark){ 0 };
    return look->reconnects == ls_stream_reconnects(stream) ||
           ls_fail(error, LS_ERROR_TRANSIENT, "NATS has reconnected");
}

void ls_look_clear(LsLook *look)
{
    g_free(look->database);
    g_free(look->consumers);
}

bool ls_checkpoint_store(LsDb *db, const LsLook *look, const LsMark *mark, GError **error)
{
    g_autofree char *time = ls_db_time_text(mark->time);
    return ls_db_do(db, "services/materializer/sql/store-checkpoint",
                    LS_PARAMS(look->database, look->consumers, ls_db_number(mark->sequence).text, time,
                              ls_db_number(mark->gaps).text, ls_db_number(mark->position).text,
                              ls_db_number(look->reread_requests).text),
                    error);
}
