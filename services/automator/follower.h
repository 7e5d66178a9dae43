/* Tells the rules what is new in the ledger, a batch of one lane at a time and the live lane
 * first. That includes what came while no automator ran.
 *
 * Each event is told at least once. The follower's place is kept in NATS, a second or so late. If that is
 * lost, or the ledger was refilled, everything since .prepare's time is told again, so only the log can say
 * what has been done. Nothing is told while the ledger may lack part of the log, and of several copies of the
 * service one follows at a time. */
#pragma once

#include "common/db.h"
#include "common/service.h"

typedef struct LsFollower LsFollower;

/* An event's envelope. The strings last until .take returns. */
typedef struct {
    const char *id;
    const char *event_type;
    const char *subject;
    const char *subject_id;
    const char *source;
    gint64 received_at;
} LsNews;

/* The functions run on the follower's thread, and may block. After a failure they are called again. */
typedef struct {
    const char *name; /* of its place, so it outlives releases */

    /* Runs after commits, so it must be quick. Sets @since to the earliest received_at that is of interest,
     * or to LS_TIME_NONE if nothing is set up. */
    bool (*prepare)(LsDb *db, gint64 *since, GError **error);

    /* @news has up to 500 LsNews, in the ledger's order. Live events wait for as long as this takes. */
    bool (*take)(LsFollower *follower, LsDb *db, const GArray *news, LsLane lane, GError **error);

    /* Optional. For what comes with time and not with events: it runs after each round of .take, and lowers
     * @pause to the time after which it wants to run again. */
    bool (*tend)(LsFollower *follower, LsDb *db, GTimeSpan *pause, GError **error);

    /* For what goes by the state and not by the news: it runs even while nothing is set up. @end is the
     * ledger's last position, and @pause is as above. */
    bool (*review)(LsFollower *follower, LsDb *db, gint64 end, GTimeSpan *pause, GError **error);
} LsFollowerSpec;

/* Once, from the service's start function. @spec and the follower last as long as the process. */
void ls_follower_start(LsService *service, const LsFollowerSpec *spec);

/* From .take, .tend or .review. Returns once the stream has @events; the place is not kept until the ledger
 * has. */
bool ls_follower_publish(LsFollower *follower, const GPtrArray *events, GError **error);
