/* It has a thread and a connection of its own, since any of the others may be the one that is stuck. */
#include "services/materializer/stall.h"

#include "common/consumer.h"
#include "common/json.h"

#include <stdatomic.h>

#define LOOK_PAUSE (3 * G_TIME_SPAN_SECOND / 2)
#define STALL_TIME (2 * LOOK_PAUSE)

static const LsDb *_Atomic writing_to; /* while a batch is under way */
static atomic_uint batches;

typedef struct {
    bool waits;
    guint batches;
    gint64 acknowledged; /* by any copy; only its changes matter */
    char *backlog;       /* in words; NULL during a batch */
} Look;

void ls_stall_note_begun(const LsDb *db)
{
    writing_to = db;
}

void ls_stall_note_stored(void)
{
    writing_to = NULL;
    batches++;
}

static void look_at_consumer(LsStream *stream, LsLane lane, Look *look)
{
    g_autofree char *name = g_strconcat("materializer-", ls_lane_name(lane), NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) info = ls_stream_call(stream, "CONSUMER.INFO", name, NULL, &error);
    look->acknowledged += ls_json_int(json_object_get(info, "ack_floor"), "consumer_seq");
    if (look->waits || (info && ls_consumer_lag(info) == 0))
        return;
    look->waits = true;
    look->backlog = !info ? g_strdup_printf("the consumer %s: %s", name, error->message)
                          : g_strdup_printf("NATS, whose consumer %s has %d messages to deliver, "
                                            "%d awaiting acknowledgement, and %d open pulls",
                                            name, (int)ls_json_int(info, "num_pending"),
                                            (int)ls_json_int(info, "num_ack_pending"),
                                            (int)ls_json_int(info, "num_waiting"));
}

static Look take_look(LsStream *stream)
{
    Look look = { .batches = batches, .waits = writing_to != NULL };
    /* The stream reports its own absence. */
    bool asks = !look.waits && ls_stream_is_ready(stream);
    for (LsLane lane = 0; asks && lane < LS_LANES; lane++)
        look_at_consumer(stream, lane, &look);
    return look;
}

static char *describe_database(void)
{
    const LsDb *writer = writing_to;
    int process = writer ? ls_db_process(writer) : 0;
    g_autoptr(LsDb) db = ls_db_new(LS_DB_WRITER);
    ls_db_set_limit(db, LS_DB_PROBE_LIMIT);
    g_autoptr(GError) error = NULL;
    g_autoptr(PGresult) row = ls_db_run(db, "services/materializer/sql/describe-wait",
                                        LS_PARAMS(ls_db_number(process).text), &error);
    if (!row)
        return g_strdup(error->message);
    return PQntuples(row) == 0
               ? g_strdup("a connection to PostgreSQL")
               : g_strdup_printf("PostgreSQL's process %d: %s", process, ls_db_text(row, 0, 0));
}

static void *watch(void *stream)
{
    Look first = { 0 }; /* of those in a row that found events waiting, and nothing stored */
    gint64 since = 0;
    for (bool told = false, told_of_backlog = false;;) {
        g_usleep(LOOK_PAUSE);
        Look look = take_look(stream);
        g_autofree char *backlog = g_steal_pointer(&look.backlog);
        gint64 now = g_get_monotonic_time();
        int seconds = (int)((now - since) / G_TIME_SPAN_SECOND);
        if (!look.waits || !first.waits || look.batches != first.batches ||
            look.acknowledged != first.acknowledged) {
            if (told && (look.batches != first.batches || ls_stream_is_ready(stream)))
                g_message("storing again, after about %d s", seconds);
            first = look;
            since = now;
            told = false;
        } else if (told ? told_of_backlog != (backlog != NULL) : now - since >= STALL_TIME) {
            /* One stall may pass from NATS to PostgreSQL, and is then told again. */
            told_of_backlog = backlog != NULL;
            g_autofree char *cause = backlog ? g_steal_pointer(&backlog) : describe_database();
            g_message("nothing has been stored for %d s; waiting for %s", seconds, cause);
            told = true;
        }
    }
    return NULL;
}

void ls_stall_watch(LsStream *stream)
{
    g_thread_unref(g_thread_new("stall", watch, stream));
}
