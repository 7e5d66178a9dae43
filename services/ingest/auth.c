#include "services/ingest/auth.h"

#include "commands/token-change.h"
#include "common/config.h"
#include "common/error.h"
#include "services/ingest/peer.h"
#include "services/ingest/tokens/sync.h"

#include <string.h>

#define COOKIE_PREFIX "lifestream_"

static const char *const scope_limits[LS_SCOPES] = {
    [LS_SCOPE_SAVE] = "this token may only save",
    [LS_SCOPE_READ] = "this token may only read",
    [LS_SCOPE_FULL] = "only the owner's token may do this",
};

static LsKeyring *keyring;
static char *cookie_name;

bool ls_auth_start(LsService *service, GError **error)
{
    const char *token = ls_setting("LIFESTREAM_TOKEN");
    if (!token)
        return ls_fail(error, LS_ERROR_INVALID, "LIFESTREAM_TOKEN is not set");
    keyring = ls_keyring_new(token);
    /* Browsers do not keep cookies apart by port, and two installations may share a host. */
    cookie_name = g_strdup_printf(COOKIE_PREFIX "%.6s", ls_digest(token, strlen(token)).text);
    ls_token_sync_start(ls_service_stream(service), keyring);
    return true;
}

bool ls_auth_is_ready(void)
{
    return ls_token_sync_is_ready();
}

bool ls_auth_is_settled(void)
{
    return ls_auth_is_ready() && ls_token_sync_has_read_ledger();
}

bool ls_auth_fail_unread(GError **error)
{
    return ls_fail(error, LS_ERROR_TRANSIENT,
                   "the revocations have not been read yet: waiting for PostgreSQL");
}

static bool is_owners_rotation(const LsRequest *request)
{
    return g_str_has_prefix(request->route->path, "/v1/tokens/{name}/") &&
           g_str_equal(request->argument, LS_OWNER_NAME);
}

static bool is_admitted(const LsRequest *request, const LsToken *token)
{
    return ls_keyring_in_force(keyring, token) ||
           (is_owners_rotation(request) && ls_keyring_may_retry(keyring, token));
}

void ls_auth_note_use(LsRequest *request)
{
    LsTokenId retry;
    if (!ls_keyring_find_retry(keyring, request->caller.token, &retry))
        return;
    LsTokenChange *change = ls_token_change_new(request->service, keyring, &request->caller, false, NULL);
    ls_token_withdraw(change, retry.text);
    ls_token_change_free(change);
}

bool ls_auth_check_granting(const LsRequest *request, GError **error)
{
    if (!ls_auth_is_settled())
        return ls_auth_fail_unread(error);
    /* It was checked with the headers, but the body may have taken any time. */
    return is_admitted(request, request->caller.token) ||
           ls_fail(error, LS_ERROR_UNAUTHORIZED, "the token was revoked");
}

LsKeyring *ls_auth_keyring(void)
{
    return keyring;
}

/* The user's name may be anything. */
static char *password_of(const char *credentials)
{
    size_t length;
    g_autofree char *bytes = (char *)g_base64_decode(credentials, &length);
    const char *colon = memchr(bytes, ':', length);
    return colon ? g_strndup(colon + 1, length - (size_t)(colon + 1 - bytes)) : g_strdup("");
}

static char *presented_secret(const LsRequest *request)
{
    const char *header = ls_request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    for (const char *const *scheme = request->protocol->schemes; header && *scheme; scheme++) {
        size_t length = strcspn(*scheme, " ");
        if (g_ascii_strncasecmp(header, *scheme, length) != 0 || header[length] != ' ')
            continue;
        const char *rest = header + length + strspn(header + length, " ");
        return g_str_equal(*scheme, LS_BASIC_SCHEME) ? password_of(rest) : g_strdup(rest);
    }
    return NULL;
}

bool ls_auth_check_ready(GError **error)
{
    return ls_auth_is_ready() ||
           ls_fail(error, LS_ERROR_TRANSIENT, "the tokens have not been read yet: waiting for NATS");
}

bool ls_auth_refuse(const LsRequest *request, const char *reason, GError **error)
{
    if (ls_peer_note_failure(request))
        return ls_fail(error, LS_ERROR_UNAUTHORIZED, "%s", reason);
    return ls_fail(error, LS_ERROR_TOO_MANY,
                   "too many wrong tokens from this address; a right one still works");
}

const char *ls_auth_cookie_name(void)
{
    return cookie_name;
}

typedef struct {
    bool sent;
    const LsToken *browser;
} Cookies;

/* The name changes with the configured token, and a browser that signed in with another is to stay so. */
static enum MHD_Result read_cookie(void *data, enum MHD_ValueKind kind, const char *name, const char *value)
{
    Cookies *cookies = data;
    if (!value || !g_str_has_prefix(name, COOKIE_PREFIX))
        return MHD_YES;
    cookies->sent = true;
    const LsToken *token = ls_keyring_recall(keyring, value);
    if (!token || !token->parent)
        return MHD_YES;
    cookies->browser = token;
    return ls_keyring_in_force(keyring, token) ? MHD_NO : MHD_YES;
}

static Cookies read_cookies(const LsRequest *request)
{
    Cookies cookies = { 0 };
    MHD_get_connection_values(request->connection, MHD_COOKIE_KIND, read_cookie, &cookies);
    return cookies;
}

const LsToken *ls_auth_browser(const LsRequest *request)
{
    return read_cookies(request).browser;
}

/* A browser sends the cookie by itself, but no other site can make it add a header of ours. */
static const LsToken *identify_browser(const LsRequest *request, const LsToken *browser, GError **error)
{
    if (!g_str_equal(request->route->method, "GET") && !ls_request_header(request, "X-Lifestream")) {
        ls_fail(error, LS_ERROR_FORBIDDEN, "with a cookie, a write needs the header \"X-Lifestream: 1\"");
        return NULL;
    }
    if (browser && ls_keyring_in_force(keyring, browser))
        return browser;
    ls_fail(error, LS_ERROR_UNAUTHORIZED, "the session has ended; sign in again");
    return NULL;
}

static const LsToken *identify(const LsRequest *request, GError **error)
{
    g_autofree char *secret = presented_secret(request);
    if (!secret && !read_cookies(request).sent) {
        ls_fail(error, LS_ERROR_UNAUTHORIZED, "send a token, as the header \"Authorization: Bearer TOKEN\"");
        return NULL;
    }
    if (!ls_auth_check_ready(error))
        return NULL;
    if (!secret)
        return identify_browser(request, ls_auth_browser(request), error);
    const LsToken *token = ls_keyring_recall(keyring, secret);
    if (token && !token->parent && is_admitted(request, token))
        return token;
    ls_auth_refuse(
        request,
        token && ls_keyring_may_retry(keyring, token)
            ? "the token was revoked by a rotation; if the new one never reached you, rotate again now"
            : "the token is wrong, or was revoked",
        error);
    return NULL;
}

/* The stream may have lost a revocation, so until the ledger has been read only the owner's latest token is
 * trusted with more than saving: it must be able to revoke the others. */
static bool is_held_back(const LsToken *token)
{
    if (ls_auth_is_settled() || token->scope == LS_SCOPE_SAVE)
        return false;
    return token->scope != LS_SCOPE_OWNER || token->parent || ls_keyring_has_successor(keyring, token);
}

static bool hold_back(LsRequest *request, GError **error)
{
    request->caller.held_back = true;
    request->caller.access = LS_ACCESS_SAVE;
    request->caller.may_read = false;
    /* To a caller that may not read, these show an empty library, which an app would take for the truth. */
    bool lists = request->route->needs == LS_NEEDS_TOKEN && request->route->runs != LS_RUNS_QUICKLY;
    return (!lists && ls_caller_may(&request->caller, request->route->needs)) || ls_auth_fail_unread(error);
}

bool ls_auth_check(LsRequest *request, GError **error)
{
    bool open = request->route->needs == LS_NEEDS_NOTHING;
    const LsToken *token = request->public_only ? NULL : identify(request, open ? NULL : error);
    if (!token)
        return open;
    request->caller = ls_caller_for(token);
    ls_auth_note_use(request);
    if (!ls_caller_may(&request->caller, request->route->needs))
        return ls_fail(error, LS_ERROR_FORBIDDEN, "%s", scope_limits[token->scope]);
    return !is_held_back(token) || hold_back(request, error);
}
