#include "services/automator/follower.h"

#include "common/error.h"
#include "common/log.h"
#include "common/text.h"
#include "services/automator/place.h"

#include <poll.h>
#include <string.h>

#define NEWS_AT_ONCE 500
/* Bounds a statement that has to pass over the other lane's events, or over old ones. */
#define POSITIONS_AT_ONCE 50000
#define RETRY (G_TIME_SPAN_SECOND / 2)
#define KEEP_EVERY G_TIME_SPAN_SECOND
/* With nothing set up, commits are looked at no more often than this. */
#define IDLE_REST (G_TIME_SPAN_SECOND / 4)
#define NO_PAUSE_LIMIT G_MAXINT64

enum {
    END,
    END_ID,
    IS_WHOLE,
    IS_OUR_TURN,
    IS_SAME_LEDGER
};

typedef struct {
    LsLedgerPlace place;
    LsUuid published[LS_LANES]; /* the last event that led there, or empty */
} Progress;

struct LsFollower {
    const LsFollowerSpec *spec;
    LsService *service;
    LsDb *db;
    LsTrouble trouble;
    bool has_commits; /* that no round has looked at */

    bool has_place;
    guint64 reconnects; /* of the stream, when the place was loaded */
    Progress now;
    Progress to_keep; /* once the ledger has what was published */
    LsLedgerPlace kept;
    gint64 keep_at;
};

bool ls_follower_publish(LsFollower *follower, const GPtrArray *events, GError **error)
{
    if (events->len > 0 && !ls_stream_publish_all(ls_service_stream(follower->service), events, error))
        return false;
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        g_strlcpy(follower->now.published[event->lane].text, event->id, sizeof(LsUuid));
    }
    return true;
}

static void go_to(LsFollower *follower, LsLedgerPlace place)
{
    follower->now = follower->to_keep = (Progress){ place };
    follower->kept = place;
}

/* A server that restarted may have lost what we published since the place that it keeps. */
static bool load_place(LsFollower *follower, GError **error)
{
    LsStream *stream = ls_service_stream(follower->service);
    guint64 reconnects = ls_stream_reconnects(stream);
    if (follower->has_place && reconnects == follower->reconnects)
        return true;
    LsLedgerPlace place;
    if (!ls_ledger_place_load(stream, follower->spec->name, &place, error))
        return false;
    go_to(follower, place);
    follower->reconnects = reconnects;
    return follower->has_place = true;
}

static bool is_kept(const LsFollower *follower, const Progress *progress)
{
    return memcmp(progress->place.done, follower->kept.done, sizeof follower->kept.done) == 0;
}

static bool has_arrived(LsDb *db, const Progress *progress)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (LsLane lane = 0; lane < LS_LANES; lane++)
        if (*progress->published[lane].text)
            g_ptr_array_add(ids, (char *)progress->published[lane].text);
    g_autofree LsArrival *arrivals = ls_ledger_arrivals(db, ids, NULL);
    for (guint i = 0; i < ids->len; i++)
        if (!arrivals || arrivals[i] == LS_ARRIVAL_UNKNOWN)
            return false;
    return true;
}

static bool keep_place(LsFollower *follower, GTimeSpan *pause, GError **error)
{
    if (is_kept(follower, &follower->now))
        return true;
    *pause = MIN(*pause, KEEP_EVERY);
    if (g_get_monotonic_time() < follower->keep_at)
        return true;
    follower->keep_at = g_get_monotonic_time() + KEEP_EVERY;
    if (is_kept(follower, &follower->to_keep))
        follower->to_keep = follower->now;
    if (!has_arrived(follower->db, &follower->to_keep))
        return true;
    if (!ls_ledger_place_store(ls_service_stream(follower->service), follower->spec->name,
                               &follower->to_keep.place, error))
        return false;
    follower->kept = follower->to_keep.place;
    return true;
}

static bool tell_batch(LsFollower *follower, LsLane lane, gint64 since, GError **error)
{
    LsLedgerPlace *place = &follower->now.place;
    gint64 up_to = MIN(place->done[lane] + POSITIONS_AT_ONCE, place->end);
    g_autoptr(PGresult) rows =
        ls_db_run(follower->db, "services/automator/sql/next-news",
                  LS_PARAMS(ls_db_number(place->done[lane]).text, ls_db_number(up_to).text,
                            ls_lane_name(lane), ls_time_format(since).text, G_STRINGIFY(NEWS_AT_ONCE)),
                  error);
    g_autoptr(GArray) news = g_array_new(FALSE, FALSE, sizeof(LsNews));
    for (int row = 0; row < PQntuples(rows); row++) {
        LsNews one = { ls_db_text(rows, row, 1), ls_db_text(rows, row, 2), ls_db_text(rows, row, 3),
                       ls_db_text(rows, row, 4), ls_db_text(rows, row, 5), ls_db_time(rows, row, 6) };
        g_array_append_val(news, one);
    }
    if (!rows || (news->len > 0 && !follower->spec->take(follower, follower->db, news, lane, error)))
        return false;
    place->done[lane] = news->len == NEWS_AT_ONCE ? ls_db_int(rows, NEWS_AT_ONCE - 1, 0) : up_to;
    return true;
}

/* All that is live, and one batch of the rest. */
static bool tell(LsFollower *follower, gint64 since, GTimeSpan *pause, GError **error)
{
    const LsLedgerPlace *place = &follower->now.place;
    while (place->done[LS_LANE_LIVE] < place->end)
        if (!tell_batch(follower, LS_LANE_LIVE, since, error))
            return false;
    if (place->done[LS_LANE_BULK] < place->end && !tell_batch(follower, LS_LANE_BULK, since, error))
        return false;
    if (place->done[LS_LANE_BULK] < place->end)
        *pause = 0;
    return (!follower->spec->tend || follower->spec->tend(follower, follower->db, pause, error)) &&
           keep_place(follower, pause, error);
}

/* The ledger's end is read before what is set up, so that nothing is passed over that came after a set-up. */
static bool run_round(LsFollower *follower, GTimeSpan *pause, GError **error)
{
    if (!load_place(follower, error))
        return false;
    LsLedgerPlace *place = &follower->now.place;
    g_autoptr(PGresult) look = ls_db_run(
        follower->db, "services/automator/sql/look",
        LS_PARAMS(follower->spec->name, ls_db_number(place->end).text, ls_text_or(place->end_id.text, NULL)),
        error);
    gint64 since = LS_TIME_NONE;
    if (!look || !follower->spec->prepare(follower->db, &since, error))
        return false;
    if (!ls_db_bool(look, 0, IS_WHOLE) || (since != LS_TIME_NONE && !ls_db_bool(look, 0, IS_OUR_TURN))) {
        follower->has_place &= ls_db_bool(look, 0, IS_OUR_TURN);
        g_usleep(RETRY);
        *pause = 0;
        return true;
    }
    if (!ls_db_bool(look, 0, IS_SAME_LEDGER))
        go_to(follower, (LsLedgerPlace){ 0 });
    place->end = ls_db_int(look, 0, END);
    g_strlcpy(place->end_id.text, ls_db_text(look, 0, END_ID), sizeof place->end_id.text);
    if (!follower->spec->review(follower, follower->db, place->end, pause, error))
        return false;
    if (since != LS_TIME_NONE)
        return tell(follower, since, pause, error);

    place->done[LS_LANE_LIVE] = place->done[LS_LANE_BULK] = place->end;
    g_usleep(IDLE_REST);
    return true;
}

static void note_commit(const char *notice, void *follower)
{
    ((LsFollower *)follower)->has_commits = true;
}

static void await_commit(LsFollower *follower, GTimeSpan limit)
{
    int socket = ls_db_listen(follower->db, LS_COMMIT_CHANNEL, note_commit, follower);
    if (socket >= 0 && !follower->has_commits) {
        poll(&(struct pollfd){ socket, POLLIN, 0 }, 1,
             limit == NO_PAUSE_LIMIT ? -1 : (int)MIN((limit + 999) / 1000, G_MAXINT));
        ls_db_listen(follower->db, LS_COMMIT_CHANNEL, note_commit, follower);
    }
    follower->has_commits = false;
}

static void *follow(void *data)
{
    LsFollower *follower = data;
    for (GTimeSpan pause = 0; !ls_service_stopping(follower->service);) {
        await_commit(follower, pause);
        g_autoptr(GError) error = NULL;
        pause = NO_PAUSE_LIMIT;
        /* The stream reports its own absence. */
        if (!ls_stream_is_ready(ls_service_stream(follower->service)) ||
            !run_round(follower, &pause, &error)) {
            g_usleep(RETRY);
            pause = 0;
        }
        ls_trouble_report(&follower->trouble, follower->spec->name, error);
    }
    return NULL;
}

void ls_follower_start(LsService *service, const LsFollowerSpec *spec)
{
    static LsFollower follower;
    follower = (LsFollower){ spec, service, ls_db_new(LS_DB_READ_ONLY) };
    g_thread_unref(g_thread_new(spec->name, follow, &follower));
}
