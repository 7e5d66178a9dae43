/* The webhooks that a backup would set up, resume or change here. */
#include "common/ledger.h"
#include "recovery/internal.h"
#include "subjects/webhook/webhook.h"

static void judge(LsTrial *trial, const GPtrArray *here, const GPtrArray *arriving)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    ls_trial_add_lasting(trial, here, events);
    ls_trial_add_lasting(trial, arriving, events);
    ls_events_sort(events);
    g_autoptr(LsWebhook) webhook = ls_webhook_fold(events);
    if (!webhook || webhook->settings->paused ||
        !g_ptr_array_find((GPtrArray *)arriving, webhook->changed, NULL))
        return;
    const Ls__WebhookSet *settings = webhook->settings;
    ls_trial_report(
        trial, "announced", webhook->subject_id, settings->name,
        json_pack("{s:s, s:o}", "url", settings->url, "event_types",
                  ls_json_from_strings((const char *const *)settings->event_types, settings->n_event_types)));
}

bool ls_trial_judge_webhooks(LsTrial *trial, GError **error)
{
    g_autoptr(GHashTable) arriving = ls_trial_arriving(trial, LS_WEBHOOK);
    g_autoptr(GPtrArray) ids = ls_histories_ids(arriving);
    if (ids->len == 0)
        return true;
    g_autoptr(GHashTable) here = ls_ledger_histories_of(trial->db, ids, LS_WEBHOOK, LS_TIME_NONE, error);
    for (guint i = 0; here && i < ids->len; i++)
        judge(trial, g_hash_table_lookup(here, ids->pdata[i]), g_hash_table_lookup(arriving, ids->pdata[i]));
    return here != NULL;
}
