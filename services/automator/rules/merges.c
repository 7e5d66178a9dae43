#include "services/automator/rules/merges.h"

#include "services/automator/rules/refusals.h"

/* A review reads every merged link, so the more there are, the rarer it is. */
#define REST_PER_WORK 200
#define SHORTEST_REST G_TIME_SPAN_SECOND
#define LONGEST_REST G_TIME_SPAN_MINUTE

static struct {
    gint64 end;     /* of the ledger, at the last review */
    gint64 next_at; /* by the monotonic clock */
} reviewed;

typedef struct {
    gint64 stamp;
    GPtrArray *edits;
} Review;

static bool review_entry(const LsFoldedEntry *entry, const GPtrArray *asked, void *data, GError **error)
{
    const Review *review = data;
    ls_refusals_enforce(entry, review->stamp, review->edits);
    return true;
}

static bool take_back_refused(LsFollower *follower, LsDb *db, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/automator/rules/sql/refused-tags", LS_NO_PARAMS, error);
    if (PQntuples(rows) == 0)
        return rows != NULL;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (int row = 0; row < PQntuples(rows); row++)
        g_ptr_array_add(ids, (char *)ls_db_text(rows, row, 0));
    g_autoptr(GPtrArray) edits = ls_events_new();
    Review review = { ls_time_stamp(), edits };
    g_autoptr(LsTagRenames) renames = ls_tag_renames_load(db, LS_TIME_NONE, error);
    return renames && ls_sieve_visit(db, ids, false, renames, review_entry, &review, error) &&
           ls_follower_publish(follower, edits, error);
}

bool ls_merges_review(LsFollower *follower, LsDb *db, gint64 end, GTimeSpan *pause, GError **error)
{
    gint64 began = g_get_monotonic_time();
    if (end == reviewed.end)
        return true;
    if (began < reviewed.next_at) {
        *pause = MIN(*pause, reviewed.next_at - began);
        return true;
    }
    if (!take_back_refused(follower, db, error))
        return false;
    reviewed.end = end;
    reviewed.next_at =
        began + CLAMP((g_get_monotonic_time() - began) * REST_PER_WORK, SHORTEST_REST, LONGEST_REST);
    return true;
}
