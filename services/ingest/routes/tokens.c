/* The tokens of the owner's devices. None of this needs PostgreSQL. */
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/auth.h"
#include "services/ingest/routes.h"
#include "services/ingest/write.h"

#include <string.h>

static json_t *describe(const char *name, LsScope scope, gint64 created_at)
{
    return json_pack("{s:s, s:s, s:o}", "name", name, "scope", ls_scope_name(scope), "created_at",
                     ls_json_from_time(created_at));
}

static json_t *describe_token(const LsToken *token)
{
    return describe(token->name, token->scope, token->created_at);
}

static const LsToken *find_in_force(const char *name)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), name);
    for (guint i = 0; i < tokens->len; i++)
        if (ls_keyring_in_force(ls_auth_keyring(), tokens->pdata[i]))
            return tokens->pdata[i];
    return NULL;
}

static void learn(const GPtrArray *events)
{
    ls_keyring_learn(ls_auth_keyring(), events);
}

/* The subscription brings us these events too, but the caller's next request may be quicker. */
static LsWrite *begin_change(LsRequest *request)
{
    LsWrite *write = ls_write_new(request, LS_LANE_LIVE);
    ls_write_on_published(write, learn);
    return write;
}

/* An Idempotency-Key must not make the log drop one of these as a repeat: no secret is made twice. */
static bool add_event(LsWrite *write, LsEventKind kind, const LsTokenId *id, const ProtobufCMessage *payload,
                      GError **error)
{
    LsDraft draft = ls_write_draft(write, kind, id->text);
    draft.id = NULL;
    draft.correlation_id = NULL;
    return ls_write_add(write, ls_event_new(&draft, payload, error));
}

/* Returns the only answer that will ever hold the secret. */
static json_t *add_creation(LsWrite *write, const char *name, LsScope scope, GError **error)
{
    g_autofree char *secret = ls_secret_new();
    LsDigest hash = ls_digest(secret, strlen(secret));
    LsTokenId id = ls_token_id(hash.text);
    Ls__TokenCreated created = LS__TOKEN_CREATED__INIT;
    created.name = (char *)name;
    created.hash = hash.text;
    created.scope = (char *)ls_scope_name(scope);
    if (!add_event(write, LS_TOKEN_CREATED, &id, &created.base, error))
        return NULL;
    json_t *answer = describe(name, scope, g_get_real_time());
    json_object_set_new(answer, "token", json_string(secret));
    return answer;
}

static bool fail_unknown(const char *name, GError **error)
{
    return ls_fail(error, LS_ERROR_NOT_FOUND, "there is no token named \"%s\"", name);
}

/* Of those revoked already too: we may have heard of a revocation that the stream then failed to store. */
static bool add_revocations(LsWrite *write, const char *name, GError **error)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), name);
    for (guint i = 0; i < tokens->len; i++)
        if (!add_event(write, LS_TOKEN_REVOKED, &((LsToken *)tokens->pdata[i])->id, NULL, error))
            return false;
    return tokens->len > 0 || fail_unknown(name, error);
}

static bool list_tokens(LsRequest *request, GError **error)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), NULL);
    json_t *items = json_array();
    for (guint i = 0; i < tokens->len; i++)
        if (ls_keyring_in_force(ls_auth_keyring(), tokens->pdata[i]))
            json_array_append_new(items, describe_token(tokens->pdata[i]));
    return ls_reply_found(request, json_pack("{s:o, s:n}", "items", items, "next"));
}

static bool get_own_token(LsRequest *request, GError **error)
{
    return ls_reply_found(request, describe_token(request->caller.token));
}

static bool create_token(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body)
        return false;
    const char *name = ls_text_or(ls_json_text(body, "name"), "");
    LsScope scope = ls_scope_find(ls_json_text(body, "scope"));
    if (!g_regex_match_simple("^\\w[\\w.-]{0,63}\\z", name, 0, 0))
        return ls_fail(error, LS_ERROR_INVALID,
                       "name: must be a word of up to 64 letters, digits, dots and dashes");
    if (scope >= LS_SCOPE_OWNER)
        return ls_fail(error, LS_ERROR_INVALID, "scope: must be save, read or full");
    if (g_str_equal(name, LS_OWNER_NAME) || find_in_force(name))
        return ls_fail(error, LS_ERROR_CONFLICT, "name: there is a token named \"%s\" already", name);

    LsWrite *write = begin_change(request);
    json_t *answer = add_creation(write, name, scope, error);
    return answer && ls_write_commit(write, MHD_HTTP_CREATED, answer, NULL);
}

static bool revoke_token(LsRequest *request, GError **error)
{
    if (g_str_equal(request->argument, LS_OWNER_NAME))
        return ls_fail(error, LS_ERROR_INVALID, "the owner's token cannot be revoked, only rotated");
    LsWrite *write = begin_change(request);
    return add_revocations(write, request->argument, error) &&
           ls_write_commit(write, MHD_HTTP_NO_CONTENT, json_pack("{s:s}", "name", request->argument), NULL);
}

static bool rotate_token(LsRequest *request, GError **error)
{
    const LsToken *old = find_in_force(request->argument);
    if (!old)
        return fail_unknown(request->argument, error);
    LsWrite *write = begin_change(request);
    g_autoptr(json_t) answer = add_creation(write, old->name, old->scope, error);
    return answer && add_revocations(write, old->name, error) &&
           ls_write_commit(write, MHD_HTTP_CREATED, g_steal_pointer(&answer), NULL);
}

const LsRoute ls_token_routes[] = {
    { "GET", "/v1/token", LS_NEEDS_TOKEN, LS_RUNS_QUICKLY, 0, get_own_token },
    { "GET", "/v1/tokens", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, 0, list_tokens },
    { "POST", "/v1/tokens", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, create_token },
    { "DELETE", "/v1/tokens/{name}", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, revoke_token },
    { "POST", "/v1/tokens/{name}/rotate", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, rotate_token },
    { 0 },
};
