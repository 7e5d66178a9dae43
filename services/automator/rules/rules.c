/* Follows the ledger, and has each rule act on the links that its news made match. */
#include "services/automator/rules/rules.h"

#include "common/ledger.h"
#include "services/automator/rules/aging.h"
#include "services/automator/rules/batch.h"
#include "services/automator/rules/cause.h"
#include "services/automator/rules/merges.h"
#include "subjects/link/pictures.h"

static bool prepare(LsDb *db, gint64 *since, GError **error)
{
    g_autoptr(PGresult) row =
        ls_db_run(db, "services/automator/rules/sql/earliest-rule", LS_NO_PARAMS, error);
    *since = row ? ls_db_time(row, 0, 0) : LS_TIME_NONE;
    return row != NULL;
}

static bool may_change_matches(const LsNews *news)
{
    const char *const unsearched[] = { ls_link_progressed.name, ls_embedding_computed.name,
                                       ls_pictures_kept.name, ls_pictures_requested.name, NULL };
    return (g_str_equal(news->subject, "link") || g_str_equal(news->subject, "annotation")) &&
           !g_strv_contains(unsearched, news->event_type);
}

/* Only news is a cause, so a search that has come to mean more does not reach back to older links. But a link
 * may have been in the trash when its turn came. */
static gint64 earliest_cause(const LsNews *news)
{
    return g_str_equal(news->event_type, ls_link_restored.name) ? LS_TIME_NONE : news->received_at;
}

static const LsEvent *find_cause(const LsActiveRule *active, const LsFoldedEntry *entry,
                                 const GPtrArray *asked, void *earliest_news)
{
    gint64 since = G_MAXINT64;
    for (guint i = 0; i < asked->len; i++)
        since = MIN(since, earliest_cause(g_hash_table_lookup(earliest_news, asked->pdata[i])));
    return ls_rule_find_cause(active->term, entry, MAX(since, active->rule->since));
}

static bool take(LsFollower *follower, LsDb *db, const GArray *news, LsLane lane, GError **error)
{
    g_autoptr(GHashTable) earliest_news = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < news->len; i++) {
        LsNews *one = &g_array_index(news, LsNews, i);
        const LsNews *other = g_hash_table_lookup(earliest_news, one->subject_id);
        if (g_str_equal(one->subject, ls_rule_set.subject))
            ls_aging_note_new_rules();
        if (may_change_matches(one) && (!other || earliest_cause(one) < earliest_cause(other)))
            g_hash_table_insert(earliest_news, (char *)one->subject_id, one);
    }
    g_autoptr(GPtrArray) ids = ls_histories_ids(earliest_news);
    g_auto(LsRuleBatch) batch = { 0 };
    return ids->len == 0 ||
           (ls_rule_batch_load(&batch, db, error) &&
            ls_rule_batch_run(&batch, follower, db, ids, &(LsRuleJudge){ find_cause, earliest_news }, error));
}

bool ls_rules_start(LsService *service, GError **error)
{
    static const LsFollowerSpec spec = { "rules", prepare, take, ls_aging_tend, ls_merges_review };
    ls_follower_start(service, &spec);
    return true;
}
