/* A sweep looks at the links whose dates a rule's moving date has passed since the last one. The first after
 * a start goes back to when each rule began. */
#include "services/automator/rules/aging.h"

#include "common/ledger.h"
#include "common/when.h"
#include "services/automator/rules/batch.h"
#include "services/automator/rules/cause.h"

#define LINKS_AT_ONCE 500
#define SHORTEST_PAUSE G_TIME_SPAN_SECOND
#define LONGEST_PAUSE (10 * G_TIME_SPAN_MINUTE)
#define SWEEPS_PER_AGE 20

static struct {
    gint64 previous; /* when the one before this began */
    gint64 began;
    GPtrArray *left; /* the ids of the links that it has yet to look at, or NULL */
    gint64 next_at;  /* by the monotonic clock */
} sweep;

void ls_aging_note_new_rules(void)
{
    sweep.next_at = 0;
}

static GPtrArray *moving_dates(const LsTerm *term)
{
    GPtrArray *leaves = ls_term_leaves(term);
    for (guint i = leaves->len; i-- > 0;) {
        const LsTerm *leaf = leaves->pdata[i];
        if (leaf->kind != LS_TERM_SAVED || !leaf->negated || !leaf->typed)
            g_ptr_array_remove_index_fast(leaves, i);
    }
    return leaves;
}

/* What @leaf meant at the last sweep, at @swept_at, or when its rule began. */
static gint64 earlier_date(const LsTerm *leaf, const LsRule *rule, gint64 swept_at)
{
    g_autoptr(GDateTime) then = g_date_time_new_from_unix_local(MAX(rule->since, swept_at) / G_USEC_PER_SEC);
    gint64 date = leaf->since;
    ls_when_parse_at(leaf->typed, then, &date, NULL);
    return date;
}

static bool add_passed(LsDb *db, gint64 from, gint64 until, GHashTable *ids, GError **error)
{
    g_autoptr(PGresult) rows =
        ls_db_run(db, "services/automator/rules/sql/saved-between",
                  LS_PARAMS(ls_time_format(from).text, ls_time_format(until).text), error);
    for (int row = 0; row < PQntuples(rows); row++)
        g_hash_table_add(ids, g_strdup(ls_db_text(rows, row, 0)));
    return rows != NULL;
}

static bool begin_sweep(LsDb *db, GError **error)
{
    g_auto(LsRuleBatch) batch = { 0 };
    if (!ls_rule_batch_load(&batch, db, error))
        return false;
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GTimeSpan pause = LONGEST_PAUSE;
    for (guint i = 0; i < batch.active->len; i++) {
        const LsActiveRule *active = &g_array_index(batch.active, LsActiveRule, i);
        g_autoptr(GPtrArray) dates = moving_dates(active->term);
        for (guint j = 0; j < dates->len; j++) {
            const LsTerm *leaf = dates->pdata[j];
            if (!add_passed(db, earlier_date(leaf, active->rule, sweep.began), leaf->since, ids, error))
                return false;
            pause = CLAMP((batch.loaded_at - leaf->since) / SWEEPS_PER_AGE, SHORTEST_PAUSE, pause);
        }
    }
    sweep.left = ls_histories_ids(ids);
    g_ptr_array_set_free_func(sweep.left, g_free);
    g_hash_table_steal_all(ids);
    sweep.previous = sweep.began;
    sweep.began = batch.loaded_at;
    sweep.next_at = g_get_monotonic_time() + pause;
    return true;
}

/* The cause is the save, so that the edit goes if that is undone or forgotten. */
static const LsEvent *find_cause(const LsActiveRule *active, const LsFoldedEntry *entry,
                                 const GPtrArray *asked, void *unused)
{
    g_autoptr(GPtrArray) dates = moving_dates(active->term);
    g_autofree gint64 *present = g_new(gint64, dates->len);
    for (guint i = 0; i < dates->len; i++) {
        LsTerm *leaf = dates->pdata[i];
        present[i] = leaf->since;
        leaf->since = earlier_date(leaf, active->rule, sweep.previous);
    }
    bool held_before = ls_rule_holds(active->term, entry);
    for (guint i = 0; i < dates->len; i++)
        ((LsTerm *)dates->pdata[i])->since = present[i];
    const LsLink *link = entry->links->pdata[0];
    return held_before ? NULL : link->first_save ? link->first_save : link->events->pdata[0];
}

static bool take_step(LsFollower *follower, LsDb *db, GError **error)
{
    guint count = MIN(sweep.left->len, LINKS_AT_ONCE);
    const GPtrArray some = { sweep.left->pdata + sweep.left->len - count, count };
    g_auto(LsRuleBatch) batch = { 0 };
    if (!ls_rule_batch_load(&batch, db, error) ||
        !ls_rule_batch_run(&batch, follower, db, &some, &(LsRuleJudge){ find_cause, .in_bulk = true }, error))
        return false;
    g_ptr_array_remove_range(sweep.left, sweep.left->len - count, count);
    return true;
}

bool ls_aging_tend(LsFollower *follower, LsDb *db, GTimeSpan *pause, GError **error)
{
    if (!sweep.left && g_get_monotonic_time() >= sweep.next_at && !begin_sweep(db, error))
        return false;
    if (sweep.left && sweep.left->len > 0 && !take_step(follower, db, error))
        return false;
    if (sweep.left && sweep.left->len == 0)
        g_clear_pointer(&sweep.left, g_ptr_array_unref);
    *pause = sweep.left ? 0 : CLAMP(sweep.next_at - g_get_monotonic_time(), 0, *pause);
    return true;
}
