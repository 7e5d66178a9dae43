#include "services/automator/webhooks/pace.h"

#define FIRST_WAIT G_TIME_SPAN_SECOND
#define LONGEST_REST G_TIME_SPAN_MINUTE
#define LONGEST_ASKED_REST G_TIME_SPAN_HOUR
#define LONGEST_ASIDE (10 * G_TIME_SPAN_MINUTE)
#define FIRST_POSTPONEMENT (250 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_POSTPONEMENT (8 * G_TIME_SPAN_SECOND)
#define RECORD_GAP G_TIME_SPAN_HOUR
/* After days with the power off, one failure while the receiver boots must not cost all that waited. */
#define HOPELESS_FAILURES 7

typedef struct {
    guint refusals;
    guint postponements;
    gint64 until;
} Aside;

struct LsPace {
    guint failures; /* in a row */
    gint64 rests_until;
    GHashTable *aside; /* by event id */
    char *failure;     /* as last recorded */
    gint64 quiet_until;
};

LsPace *ls_pace_new(const char *failure)
{
    LsPace *pace = g_new0(LsPace, 1);
    pace->aside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    pace->failure = g_strdup(failure);
    return pace;
}

void ls_pace_free(LsPace *pace)
{
    if (!pace)
        return;
    g_hash_table_unref(pace->aside);
    g_free(pace->failure);
    g_free(pace);
}

static GTimeSpan doubled(GTimeSpan first, guint times, GTimeSpan longest)
{
    return MIN(first << MIN(times, 20), longest);
}

static Aside *put_aside(LsPace *pace, const char *event_id)
{
    if (!g_hash_table_contains(pace->aside, event_id))
        g_hash_table_insert(pace->aside, g_strdup(event_id), g_new0(Aside, 1));
    return g_hash_table_lookup(pace->aside, event_id);
}

static LsVerdict note_failure(LsPace *pace, const char *event_id, const LsAttempt *attempt, gint64 now)
{
    pace->rests_until = now + MAX(doubled(FIRST_WAIT, pace->failures, LONGEST_REST),
                                  MIN(attempt->asked_wait, LONGEST_ASKED_REST));
    pace->failures++;
    guint refusals = 0;
    if (attempt->offered) {
        Aside *aside = put_aside(pace, event_id);
        aside->until = now + doubled(FIRST_WAIT, aside->refusals, LONGEST_ASIDE);
        /* A first refusal says nothing against the event, so it keeps its place. */
        refusals = ++aside->refusals;
        if (refusals > 1)
            aside->until = MAX(aside->until, pace->rests_until + FIRST_WAIT);
    }
    bool record = pace->failure ? now >= pace->quiet_until && !g_str_equal(pace->failure, attempt->reason)
                                : refusals <= 1 || pace->failures > 1;
    if (record) {
        g_free(pace->failure);
        pace->failure = g_strdup(attempt->reason);
        pace->quiet_until = now + RECORD_GAP;
    }
    return (LsVerdict){ record, MAX(pace->failures, refusals) >= HOPELESS_FAILURES };
}

LsVerdict ls_pace_note(LsPace *pace, const char *event_id, const LsAttempt *attempt, gint64 now)
{
    if (!attempt->delivered)
        return note_failure(pace, event_id, attempt, now);
    pace->failures = 0;
    pace->rests_until = 0;
    g_clear_pointer(&pace->failure, g_free);
    ls_pace_forget(pace, event_id);
    return (LsVerdict){ .record = true };
}

void ls_pace_unrecord(LsPace *pace)
{
    g_clear_pointer(&pace->failure, g_free);
}

void ls_pace_postpone(LsPace *pace, const char *event_id, gint64 now)
{
    Aside *aside = put_aside(pace, event_id);
    aside->until = now + doubled(FIRST_POSTPONEMENT, aside->postponements++, LONGEST_POSTPONEMENT);
}

void ls_pace_forget(LsPace *pace, const char *event_id)
{
    g_hash_table_remove(pace->aside, event_id);
}

bool ls_pace_is_resting(const LsPace *pace, gint64 now)
{
    return now < pace->rests_until;
}

void ls_pace_list_aside(const LsPace *pace, gint64 now, GPtrArray *ids)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, pace->aside);
    for (void *id, *aside; g_hash_table_iter_next(&each, &id, &aside);)
        if (now < ((Aside *)aside)->until)
            g_ptr_array_add(ids, id);
}

gint64 ls_pace_next_change(const LsPace *pace, gint64 now)
{
    if (ls_pace_is_resting(pace, now))
        return pace->rests_until;
    gint64 next = G_MAXINT64;
    GHashTableIter each;
    g_hash_table_iter_init(&each, pace->aside);
    for (Aside *aside; g_hash_table_iter_next(&each, NULL, (void **)&aside);)
        if (now < aside->until)
            next = MIN(next, aside->until);
    return next;
}
