#include "services/ingest/tokens/keyring.h"

#include <string.h>

struct LsKeyring {
    GMutex lock;
    GHashTable *tokens;  /* by hash */
    GHashTable *revoked; /* a set of ids */
    const LsToken *configured;
};

static const char *const scope_names[LS_SCOPES] = { "save", "read", "full", "owner" };

const char *ls_scope_name(LsScope scope)
{
    return scope_names[scope];
}

LsScope ls_scope_find(const char *name)
{
    LsScope scope = LS_SCOPE_SAVE;
    while (scope < LS_SCOPES && g_strcmp0(scope_names[scope], name) != 0)
        scope++;
    return scope;
}

LsTokenId ls_token_id(const char *hash)
{
    LsTokenId id;
    g_snprintf(id.text, sizeof id.text, "token:%s", hash);
    return id;
}

static const LsToken *add_token(LsKeyring *keyring, const char *hash, const char *name, LsScope scope,
                                gint64 created_at)
{
    if (scope == LS_SCOPES || strlen(hash) != sizeof(LsDigest) - 1 ||
        g_hash_table_contains(keyring->tokens, hash))
        return NULL;
    LsToken *token = g_new(LsToken, 1);
    *token = (LsToken){ ls_token_id(hash), .name = g_strdup(name), .scope = scope, .created_at = created_at };
    g_strlcpy(token->hash.text, hash, sizeof token->hash.text);
    g_hash_table_insert(keyring->tokens, token->hash.text, token);
    return token;
}

LsKeyring *ls_keyring_new(const char *owner_secret)
{
    LsKeyring *keyring = g_new0(LsKeyring, 1);
    keyring->tokens = g_hash_table_new(g_str_hash, g_str_equal);
    keyring->revoked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    keyring->configured = add_token(keyring, ls_digest(owner_secret, strlen(owner_secret)).text,
                                    LS_OWNER_NAME, LS_SCOPE_OWNER, LS_TIME_NONE);
    return keyring;
}

void ls_keyring_learn(LsKeyring *keyring, const GPtrArray *events)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        /* By name, so that a revocation from a newer release counts too. */
        if (ls_event_type_find(event->event_type)->kind == LS_TOKEN_REVOKED)
            g_hash_table_add(keyring->revoked, g_strdup(event->subject_id));
        else if (event->type->kind == LS_TOKEN_CREATED)
            add_token(keyring, event->token_created->hash, event->token_created->name,
                      ls_scope_find(event->token_created->scope), event->received_at);
    }
}

static bool is_revoked(const LsKeyring *keyring, const LsToken *token)
{
    return g_hash_table_contains(keyring->revoked, token->id.text);
}

static bool is_in_force(const LsKeyring *keyring, const LsToken *token)
{
    return !is_revoked(keyring, token) && (token->scope != LS_SCOPE_OWNER || token == keyring->configured ||
                                           is_revoked(keyring, keyring->configured));
}

bool ls_keyring_in_force(LsKeyring *keyring, const LsToken *token)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    return is_in_force(keyring, token);
}

const LsToken *ls_keyring_find(LsKeyring *keyring, const char *secret)
{
    /* Digests are compared, so the time that takes says nothing of any token. */
    LsDigest hash = ls_digest(secret, strlen(secret));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    const LsToken *token = g_hash_table_lookup(keyring->tokens, hash.text);
    return token && is_in_force(keyring, token) ? token : NULL;
}

static int newest_first(const void *a, const void *b)
{
    gint64 first = (*(const LsToken *const *)a)->created_at;
    gint64 second = (*(const LsToken *const *)b)->created_at;
    return (first < second) - (first > second);
}

GPtrArray *ls_keyring_list(LsKeyring *keyring, const char *name)
{
    GPtrArray *tokens = g_ptr_array_new();
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    GHashTableIter each;
    g_hash_table_iter_init(&each, keyring->tokens);
    for (LsToken *token; g_hash_table_iter_next(&each, NULL, (void **)&token);)
        if (!name || g_str_equal(token->name, name))
            g_ptr_array_add(tokens, token);
    g_ptr_array_sort(tokens, newest_first);
    return tokens;
}
