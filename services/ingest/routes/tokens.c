/* The tokens of the owner's devices.
 *
 * A rotation has two steps, so that no failure leaves the caller without a token that works: the new one is
 * made and is in force beside the old, and only then are those that it replaces revoked. It replaces only
 * tokens that were there before it, so two rotations can never revoke each other's. Where both steps
 * are one request, the owner's old token may repeat it for a short while, until the new one is used. */
#include "common/error.h"
#include "common/text.h"
#include "services/ingest/auth.h"
#include "services/ingest/commit.h"
#include "services/ingest/routes.h"

#include <poll.h>

static json_t *describe(const LsToken *token)
{
    const char *origin = token->parent ? ls_keyring_origin(ls_auth_keyring(), token)->name : NULL;
    return json_pack("{s:s, s:s, s:o, s:s*, s:s*}", "name", token->name, "scope", ls_scope_name(token->scope),
                     "created_at", ls_json_from_time(token->created_at), "signed_in_with", origin, "made_by",
                     token->made_by);
}

static const LsToken *find_in_force(const char *name)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), name);
    for (guint i = 0; i < tokens->len; i++)
        if (ls_keyring_in_force(ls_auth_keyring(), tokens->pdata[i]))
            return tokens->pdata[i];
    return NULL;
}

static bool fail_unknown(const char *name, GError **error)
{
    return ls_fail(error, LS_ERROR_NOT_FOUND, "there is no token named \"%s\"", name);
}

/* The only answer that will ever hold the secret. Once the token is made, it is given whatever else failed.
 */
static void answer_with_secret(LsTokenChange *change)
{
    LsRequest *request = change->data;
    json_t *answer = describe(change->made);
    json_object_set_new(answer, "token", json_string(change->secret));
    if (change->made->replaces)
        json_object_set(answer, "replaces", change->made->replaces);
    if (change->failure)
        json_object_set_new(answer, "warning", json_string("the old token's revocation is not stored yet"));
    ls_reply_json(request, change->in_ledger ? MHD_HTTP_CREATED : MHD_HTTP_ACCEPTED, answer);
}

static bool has_hung_up(const LsRequest *request)
{
    struct pollfd socket = {
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, POLLRDHUP
    };
    return poll(&socket, 1, 0) > 0;
}

/* Answers with an error unless the token is made and there is still someone to take it. */
static bool can_hand_over(LsTokenChange *change)
{
    LsRequest *request = change->data;
    g_autoptr(GError) error = change->failure ? g_error_copy(change->failure) : NULL;
    if (!error && has_hung_up(request)) {
        ls_token_withdraw(change, change->made->id.text);
        ls_fail(&error, LS_ERROR_TRANSIENT, "the connection was closed before the answer");
    }
    if (error)
        ls_reply_error(request, error);
    return !error;
}

static void on_created(LsTokenChange *change)
{
    if (can_hand_over(change))
        answer_with_secret(change);
}

static void on_successor_created(LsTokenChange *change)
{
    if (can_hand_over(change))
        ls_token_change_revoke(change, change->made->replaces, answer_with_secret);
}

static void on_revoked(LsTokenChange *change)
{
    LsRequest *request = change->data;
    if (change->failure)
        ls_reply_error(request, change->failure);
    else
        ls_reply_json(request, change->in_ledger ? MHD_HTTP_NO_CONTENT : MHD_HTTP_ACCEPTED,
                      json_pack("{s:s}", "name", request->argument));
}

static bool list_tokens(LsRequest *request, GError **error)
{
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), NULL);
    json_t *items = json_array();
    for (guint i = 0; i < tokens->len; i++)
        if (ls_keyring_in_force(ls_auth_keyring(), tokens->pdata[i]))
            json_array_append_new(items, describe(tokens->pdata[i]));
    return ls_reply_found(request, json_pack("{s:o, s:n}", "items", items, "next"));
}

static bool get_own_token(LsRequest *request, GError **error)
{
    return ls_reply_found(request, describe(request->caller.token));
}

static bool create_token(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body || !ls_auth_check_granting(request, error))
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

    ls_token_change_create(ls_request_token_change(request),
                           &(LsToken){ .name = (char *)name, .scope = scope }, on_created);
    return true;
}

static bool revoke_token(LsRequest *request, GError **error)
{
    if (g_str_equal(request->argument, LS_OWNER_NAME))
        return ls_fail(error, LS_ERROR_INVALID, "the owner's token cannot be revoked, only rotated");
    g_autoptr(GPtrArray) tokens = ls_keyring_list(ls_auth_keyring(), request->argument);
    if (tokens->len == 0)
        return fail_unknown(request->argument, error);
    g_autoptr(json_t) ids = ls_keyring_revocable(ls_auth_keyring(), request->argument);
    ls_token_change_revoke(ls_request_token_change(request), ids, on_revoked);
    return true;
}

static bool rotate_token(LsRequest *request, GError **error)
{
    bool keep_old = false;
    if (!ls_request_flag(request, "keep_old", &keep_old, error) || !ls_auth_check_granting(request, error))
        return false;
    /* It would keep a secret, under a name that the owner trusts, after it was revoked itself. */
    if (request->caller.token->parent)
        return ls_fail(error, LS_ERROR_FORBIDDEN, "a browser cannot rotate a token");
    const LsToken *old = find_in_force(request->argument);
    if (!old)
        return fail_unknown(request->argument, error);
    if (old->parent)
        return ls_fail(error, LS_ERROR_INVALID, "%s is a browser, which can only be revoked", old->name);

    g_autoptr(json_t) ids = ls_keyring_revocable(ls_auth_keyring(), old->name);
    LsToken wanted = { .name = old->name, .scope = old->scope, .replaces = ids };
    const LsToken *asker = request->caller.token;
    /* On a second try it is revoked already, but is still what the caller's files hold. */
    if (!ls_keyring_in_force(ls_auth_keyring(), asker))
        json_array_append_new(ids, json_string(asker->id.text));
    if (!keep_old && old->scope == LS_SCOPE_OWNER)
        wanted.asked_by = (char *)asker->id.text;
    ls_token_change_create(ls_request_token_change(request), &wanted,
                           keep_old ? on_created : on_successor_created);
    return true;
}

static bool confirm_rotation(LsRequest *request, GError **error)
{
    g_autoptr(json_t) body = ls_request_object(request, error);
    if (!body)
        return false;
    const LsToken *token = ls_keyring_find(ls_auth_keyring(), ls_text_or(ls_json_text(body, "token"), ""));
    if (!token || !g_str_equal(token->name, request->argument))
        return ls_fail(error, LS_ERROR_CONFLICT, "token: is wrong, or was revoked");
    ls_token_change_revoke(ls_request_token_change(request), token->replaces, on_revoked);
    return true;
}

const LsRoute ls_token_routes[] = {
    { "GET", "/v1/token", LS_NEEDS_TOKEN, LS_RUNS_QUICKLY, 0, get_own_token },
    { "GET", "/v1/tokens", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, 0, list_tokens },
    { "POST", "/v1/tokens", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, create_token },
    { "DELETE", "/v1/tokens/{name}", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, revoke_token },
    { "POST", "/v1/tokens/{name}/rotate", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, rotate_token },
    { "POST", "/v1/tokens/{name}/confirm", LS_NEEDS_OWNER, LS_RUNS_QUICKLY, LS_KIB, confirm_rotation },
    { 0 },
};
