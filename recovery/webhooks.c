/* The webhooks that a backup would set up, resume or change here. */
#include "common/ledger.h"
#include "recovery/internal.h"
#include "subjects/webhook/webhook.h"

static void judge(LsTrial *trial, const GPtrArray *here, const GPtrArray *arriving)
{
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    const GPtrArray *const parts[] = { here, arriving };
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        for (guint i = 0; parts[part] && i < parts[part]->len; i++)
            if (!g_hash_table_contains(trial->gone, ((const LsEvent *)parts[part]->pdata[i])->id))
                g_ptr_array_add(events, parts[part]->pdata[i]);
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
    g_autoptr(GHashTable) arriving = ls_histories_new();
    for (guint i = 0; i < trial->events->len; i++)
        if (g_str_equal(((const LsEvent *)trial->events->pdata[i])->subject, LS_WEBHOOK))
            ls_histories_add(arriving, trial->events->pdata[i]);
    g_autoptr(GPtrArray) ids = ls_histories_ids(arriving);
    if (ids->len == 0)
        return true;
    g_autoptr(GHashTable) here = ls_ledger_histories_of(trial->db, ids, LS_WEBHOOK, LS_TIME_NONE, error);
    for (guint i = 0; here && i < ids->len; i++)
        judge(trial, g_hash_table_lookup(here, ids->pdata[i]), g_hash_table_lookup(arriving, ids->pdata[i]));
    return here != NULL;
}
