#include "subjects/token/keyring.h"

#include "subjects/token/events.h"

#include <stdatomic.h>
#include <string.h>

/* In a browser's event, in place of the scope, which is its parent's. */
#define BROWSER_SCOPE "browser"

struct LsKeyring {
    GMutex lock;
    GHashTable *tokens;           /* by id */
    GHashTable *orphans;          /* by id: browsers whose parent is not known yet */
    GHashTable *revoked;          /* a set of ids */
    GHashTable *revoked_for_good; /* those of them whose revocation is in the log */
    const LsToken *configured;
    _Atomic gint64 clock_offset; /* from the monotonic clock */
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

Ls__TokenCreated ls_token_payload(const LsToken *token)
{
    g_autoptr(json_t) extra =
        json_pack("{s:s*, s:s*, s:O*, s:s*}", "parent", token->parent, "made_by", token->made_by, "replaces",
                  token->replaces, "asked_by", token->asked_by);
    Ls__TokenCreated created = LS__TOKEN_CREATED__INIT;
    created.name = token->name;
    created.hash = (char *)token->hash.text;
    created.scope = (char *)(token->parent ? BROWSER_SCOPE : ls_scope_name(token->scope));
    created.extra_json = json_object_size(extra) > 0 ? ls_json_dump(extra) : NULL;
    return created;
}

static void free_token(void *data)
{
    g_autofree LsToken *token = data;
    g_free(token->name);
    g_free(token->parent);
    g_free(token->made_by);
    g_free(token->asked_by);
    json_decref(token->replaces);
}

static const LsToken *put_copy(GHashTable *table, const LsToken *token)
{
    LsToken *copy = g_memdup2(token, sizeof *token);
    copy->name = g_strdup(token->name);
    copy->parent = g_strdup(token->parent);
    copy->made_by = g_strdup(token->made_by);
    copy->asked_by = g_strdup(token->asked_by);
    json_incref(copy->replaces);
    g_hash_table_replace(table, copy->id.text, copy);
    return copy;
}

static void add_token(LsKeyring *keyring, const LsEvent *event)
{
    const Ls__TokenCreated *created = LS_PAYLOAD(TokenCreated, event);
    g_autoptr(json_t) extra = json_loads(event->extra_json, 0, NULL);
    LsToken token = {
        .id = ls_token_id(created->hash),
        .name = created->name,
        .scope = ls_scope_find(created->scope),
        .created_at = event->occurred_at,
        .parent = (char *)ls_json_text(extra, "parent"),
        .made_by = (char *)ls_json_text(extra, "made_by"),
        .replaces = json_object_get(extra, "replaces"),
        .asked_by = (char *)ls_json_text(extra, "asked_by"),
    };
    bool whole = g_strlcpy(token.hash.text, created->hash, sizeof token.hash) == sizeof token.hash - 1;
    if (whole && (token.parent || token.scope != LS_SCOPES) &&
        !g_hash_table_contains(keyring->tokens, token.id.text))
        put_copy(token.parent ? keyring->orphans : keyring->tokens, &token);
}

static void adopt_orphans(LsKeyring *keyring)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, keyring->orphans);
    for (LsToken *browser; g_hash_table_iter_next(&each, NULL, (void **)&browser);) {
        const LsToken *parent = g_hash_table_lookup(keyring->tokens, browser->parent);
        if (!parent || parent->parent || g_hash_table_contains(keyring->tokens, browser->id.text))
            continue;
        browser->scope = parent->scope;
        g_hash_table_iter_steal(&each);
        g_hash_table_insert(keyring->tokens, browser->id.text, browser);
    }
}

static LsKeyring *new_keyring(const LsToken *configured)
{
    LsKeyring *keyring = g_new0(LsKeyring, 1);
    g_mutex_init(&keyring->lock);
    keyring->tokens = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_token);
    keyring->orphans = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_token);
    keyring->revoked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    keyring->revoked_for_good = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    keyring->configured = put_copy(keyring->tokens, configured);
    keyring->clock_offset = LS_TIME_NONE;
    return keyring;
}

LsKeyring *ls_keyring_new(const char *owner_secret)
{
    LsDigest hash = ls_digest(owner_secret, strlen(owner_secret));
    return new_keyring(
        &(LsToken){ ls_token_id(hash.text), hash, (char *)LS_OWNER_NAME, LS_SCOPE_OWNER, LS_TIME_NONE });
}

static void copy_token(void *id, void *token, void *table)
{
    if (!g_hash_table_contains(table, id))
        put_copy(table, token);
}

static void copy_id(void *id, void *unused, void *set)
{
    g_hash_table_add(set, g_strdup(id));
}

LsKeyring *ls_keyring_copy(LsKeyring *keyring)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    LsKeyring *copy = new_keyring(keyring->configured);
    g_hash_table_foreach(keyring->tokens, copy_token, copy->tokens);
    g_hash_table_foreach(keyring->orphans, copy_token, copy->orphans);
    g_hash_table_foreach(keyring->revoked, copy_id, copy->revoked);
    g_hash_table_foreach(keyring->revoked_for_good, copy_id, copy->revoked_for_good);
    copy->clock_offset = keyring->clock_offset;
    return copy;
}

void ls_keyring_free(LsKeyring *keyring)
{
    g_hash_table_unref(keyring->tokens);
    g_hash_table_unref(keyring->orphans);
    g_hash_table_unref(keyring->revoked);
    g_hash_table_unref(keyring->revoked_for_good);
    g_mutex_clear(&keyring->lock);
    g_free(keyring);
}

static void take_in(LsKeyring *keyring, const GPtrArray *events, bool stored)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        /* By name, so that a revocation from a newer release counts too. */
        if (ls_event_type_find(event->event_type) == &ls_token_revoked) {
            g_hash_table_add(keyring->revoked, g_strdup(event->subject_id));
            if (stored)
                g_hash_table_add(keyring->revoked_for_good, g_strdup(event->subject_id));
        } else if (event->type == &ls_token_created) {
            add_token(keyring, event);
        }
    }
    adopt_orphans(keyring);
}

void ls_keyring_learn(LsKeyring *keyring, const GPtrArray *events)
{
    take_in(keyring, events, true);
}

void ls_keyring_hear(LsKeyring *keyring, const GPtrArray *events)
{
    take_in(keyring, events, false);
}

void ls_keyring_set_clock(LsKeyring *keyring, gint64 now)
{
    keyring->clock_offset = now - g_get_monotonic_time();
}

gint64 ls_keyring_clock(LsKeyring *keyring)
{
    gint64 offset = keyring->clock_offset;
    return offset == LS_TIME_NONE ? LS_TIME_NONE : g_get_monotonic_time() + offset;
}

bool ls_keyring_is_recent(LsKeyring *keyring, gint64 time, GTimeSpan span)
{
    gint64 now = ls_keyring_clock(keyring);
    return now == LS_TIME_NONE || (time > now - span && time < now + span);
}

static bool is_revoked(const LsKeyring *keyring, const LsToken *token)
{
    return g_hash_table_contains(keyring->revoked, token->id.text);
}

static bool replaces(const LsToken *token, const LsToken *old)
{
    for (size_t i = 0; i < json_array_size(token->replaces); i++)
        if (g_strcmp0(json_string_value(json_array_get(token->replaces, i)), old->id.text) == 0)
            return true;
    return false;
}

static bool is_in_force(LsKeyring *keyring, const LsToken *token)
{
    if (is_revoked(keyring, token))
        return false;
    if (token->parent)
        return ls_keyring_is_recent(keyring, token->created_at, LS_BROWSER_LIFETIME) &&
               is_in_force(keyring, g_hash_table_lookup(keyring->tokens, token->parent));
    return token->scope != LS_SCOPE_OWNER || token == keyring->configured ||
           is_revoked(keyring, keyring->configured) || replaces(token, keyring->configured);
}

bool ls_keyring_in_force(LsKeyring *keyring, const LsToken *token)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    return is_in_force(keyring, token);
}

static const LsToken *look_up(LsKeyring *keyring, const char *id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    return g_hash_table_lookup(keyring->tokens, id);
}

const LsToken *ls_keyring_recall(LsKeyring *keyring, const char *secret)
{
    /* Digests are compared, so the time that takes says nothing of any token. */
    LsDigest hash = ls_digest(secret, strlen(secret));
    const LsToken *token = look_up(keyring, ls_token_id(hash.text).text);
    return token && g_str_equal(token->hash.text, hash.text) ? token : NULL;
}

const LsToken *ls_keyring_find(LsKeyring *keyring, const char *secret)
{
    const LsToken *token = ls_keyring_recall(keyring, secret);
    return token && !token->parent && ls_keyring_in_force(keyring, token) ? token : NULL;
}

const LsToken *ls_keyring_origin(LsKeyring *keyring, const LsToken *token)
{
    return token->parent ? look_up(keyring, token->parent) : token;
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

json_t *ls_keyring_revocable(LsKeyring *keyring, const char *name)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, name);
    json_t *ids = json_array();
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    for (guint i = 0; i < tokens->len; i++) {
        const LsToken *token = tokens->pdata[i];
        if (!g_hash_table_contains(keyring->revoked_for_good, token->id.text))
            json_array_append_new(ids, json_string(token->id.text));
    }
    return ids;
}

bool ls_keyring_has_successor(LsKeyring *keyring, const LsToken *token)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, token->name);
    for (guint i = 0; i < tokens->len; i++)
        if (replaces(tokens->pdata[i], token) && ls_keyring_in_force(keyring, tokens->pdata[i]))
            return true;
    return false;
}

bool ls_keyring_find_retry(LsKeyring *keyring, const LsToken *token, LsTokenId *retry)
{
    if (!token->asked_by)
        return false;
    g_autofree char *key = g_strconcat("retry ", token->id.text, NULL);
    *retry = ls_token_id(ls_digest(key, strlen(key)).text);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keyring->lock);
    return is_in_force(keyring, token) && !g_hash_table_contains(keyring->revoked, retry->text);
}

bool ls_keyring_may_retry(LsKeyring *keyring, const LsToken *token)
{
    if (ls_keyring_clock(keyring) == LS_TIME_NONE)
        return false;
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, token->name);
    for (guint i = 0; i < tokens->len; i++) {
        const LsToken *successor = tokens->pdata[i];
        if (g_strcmp0(successor->asked_by, token->id.text) == 0 &&
            ls_keyring_is_recent(keyring, successor->created_at, LS_RETRY_LIMIT) &&
            ls_keyring_find_retry(keyring, successor, &(LsTokenId){ 0 }))
            return true;
    }
    return false;
}
