/* What a backup does to the tokens, found by teaching its events to a copy of the keyring. */
#include "recovery/internal.h"
#include "subjects/token/events.h"

typedef struct {
    LsKeyring *before;
    LsKeyring *after;
    GPtrArray *revoked; /* these three hold the keyrings' LsTokens */
    GPtrArray *granted;
    GPtrArray *name_taken; /* would be granted, but for a token that has the name already */
} Changes;

static void clear_changes(Changes *changes)
{
    g_ptr_array_unref(changes->revoked);
    g_ptr_array_unref(changes->granted);
    g_ptr_array_unref(changes->name_taken);
    ls_keyring_free(changes->before);
    ls_keyring_free(changes->after);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Changes, clear_changes)

/* By id. */
static GHashTable *list_in_force(LsKeyring *keyring)
{
    GHashTable *in_force = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, NULL);
    for (guint i = 0; i < tokens->len; i++) {
        LsToken *token = tokens->pdata[i];
        if (ls_keyring_in_force(keyring, token))
            g_hash_table_insert(in_force, token->id.text, token);
    }
    return in_force;
}

/* A name stays with the token that has it here, or else goes to the oldest that brings it. */
static Changes find_changes(LsKeyring *keyring, const GPtrArray *events)
{
    Changes changes = { ls_keyring_copy(keyring), NULL, g_ptr_array_new(), g_ptr_array_new(),
                        g_ptr_array_new() };
    changes.after = ls_keyring_copy(changes.before);
    ls_keyring_learn(changes.after, events);
    g_autoptr(GHashTable) before = list_in_force(changes.before);
    g_autoptr(GHashTable) after = list_in_force(changes.after);

    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) newest_first = ls_keyring_list(changes.after, NULL);
    g_autoptr(GPtrArray) arriving = g_ptr_array_new();
    for (guint i = newest_first->len; i-- > 0;) {
        LsToken *token = newest_first->pdata[i];
        bool was = g_hash_table_contains(before, token->id.text);
        bool will_be = g_hash_table_contains(after, token->id.text);
        if (was && will_be)
            g_hash_table_add(names, token->name);
        else if (was || will_be)
            g_ptr_array_add(was ? changes.revoked : arriving, token);
    }
    for (guint i = 0; i < arriving->len; i++) {
        LsToken *token = arriving->pdata[i];
        /* A browser goes with the token that it signed in with. */
        if (g_ptr_array_find(changes.name_taken, ls_keyring_origin(changes.after, token), NULL))
            continue;
        g_ptr_array_add(g_hash_table_add(names, token->name) ? changes.granted : changes.name_taken, token);
    }
    return changes;
}

static void report(LsTrial *trial, const char *effect, const GPtrArray *tokens)
{
    for (guint i = 0; i < tokens->len; i++) {
        const LsToken *token = tokens->pdata[i];
        ls_trial_report(trial, effect, token->id.text, token->name,
                        json_pack("{s:s}", "scope", ls_scope_name(token->scope)));
    }
}

void ls_trial_judge_tokens(LsTrial *trial, LsKeyring *keyring)
{
    g_auto(Changes) changes = find_changes(keyring, trial->events);
    report(trial, "revoked", changes.revoked);
    report(trial, "name_taken", changes.name_taken);
    if (!trial->blank)
        report(trial, "granted", changes.granted);
}

GPtrArray *ls_recovery_settle_names(LsKeyring *keyring, const GPtrArray *events, GError **error)
{
    g_auto(Changes) changes = find_changes(keyring, events);
    g_autoptr(GPtrArray) revocations = ls_events_new();
    for (guint i = 0; i < changes.name_taken->len; i++) {
        const LsToken *token = changes.name_taken->pdata[i];
        const LsDraft draft = { .type = &ls_token_revoked,
                                .subject_id = token->id.text,
                                .source = "recover" };
        LsEvent *revocation = ls_event_new(&draft, NULL, error);
        if (!revocation)
            return NULL;
        g_ptr_array_add(revocations, revocation);
    }
    return g_steal_pointer(&revocations);
}
