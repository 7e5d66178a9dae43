/* Working out what a backup would do here, from its events and the ledger's. */
#include "common/error.h"
#include "common/ledger.h"
#include "recovery/internal.h"
#include "subjects/any/events.h"

enum {
    WHOLE,
    BLANK
};

void ls_trial_report(LsTrial *trial, const char *effect, const char *subject_id, const char *name,
                     json_t *details)
{
    json_t *report = json_pack("{s:s, s:s, s:s}", "effect", effect, "subject_id", subject_id, "name", name);
    json_object_update_new(report, details);
    ls_effects_add(trial->effects, report);
}

GHashTable *ls_trial_arriving(const LsTrial *trial, const char *subject)
{
    GHashTable *arriving = ls_histories_new();
    for (guint i = 0; i < trial->events->len; i++) {
        const LsEvent *event = trial->events->pdata[i];
        if (g_str_equal(event->subject, subject) && event->type != &ls_subject_forgotten)
            ls_histories_add(arriving, event);
    }
    return arriving;
}

void ls_trial_add_lasting(const LsTrial *trial, const GPtrArray *events, GPtrArray *history)
{
    for (guint i = 0; events && i < events->len; i++)
        if (!g_hash_table_contains(trial->gone, ((const LsEvent *)events->pdata[i])->id))
            g_ptr_array_add(history, events->pdata[i]);
}

static bool judge_part(const LsRecovery *recovery, const GArray *records, bool blank, json_t *effects,
                       gint64 *added, GError **error)
{
    g_autoptr(GPtrArray) events =
        ls_recovery_read_missing(recovery->db, (const void *)records->data, records->len, error);
    if (!events)
        return false;
    *added += events->len;
    g_autoptr(GHashTable) gone = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) touched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LsTrial trial = { recovery->db, blank, effects, events, gone, touched };
    ls_trial_judge_tokens(&trial, recovery->keyring);
    return ls_trial_judge_erasures(&trial, error) &&
           (blank || (ls_trial_judge_links(&trial, error) && ls_trial_judge_webhooks(&trial, error)));
}

json_t *ls_recovery_plan(const LsRecovery *recovery, LsBackupReader backup, gint64 *added, GError **error)
{
    g_autoptr(PGresult) ledger = ls_db_run(recovery->db, "recovery/sql/describe-ledger", LS_NO_PARAMS, error);
    /* A ledger that is being refilled does not show all that there is to lose. */
    if (ledger && !ls_db_bool(ledger, 0, WHOLE)) {
        ls_fail(error, LS_ERROR_TRANSIENT, "the ledger is still being compared with the stream, or refilled");
        return NULL;
    }
    g_autoptr(GPtrArray) parts = ledger ? ls_backup_split(backup, error) : NULL;
    if (!parts)
        return NULL;
    g_autoptr(json_t) effects = json_object();
    for (guint i = 0; i < parts->len; i++)
        if (!judge_part(recovery, parts->pdata[i], ls_db_bool(ledger, 0, BLANK), effects, added, error))
            return NULL;
    return ls_effects_list(effects);
}
