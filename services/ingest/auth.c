#include "services/ingest/auth.h"

#include "common/config.h"
#include "common/error.h"
#include "services/ingest/tokens/sync.h"

#include <string.h>

static const struct {
    LsCaller rights;
    const char *limit;
} scopes[LS_SCOPES] = {
    [LS_SCOPE_SAVE] = { { .access = LS_ACCESS_SAVE, .may_write = true }, "this token may only save" },
    [LS_SCOPE_READ] = { { .access = LS_ACCESS_SAVE, .may_read = true }, "this token may only read" },
    [LS_SCOPE_FULL] = { { .access = LS_ACCESS_FULL, .may_read = true, .may_write = true },
                        "only the owner's token may do this" },
    [LS_SCOPE_OWNER] = { { .access = LS_ACCESS_OWNER, .may_read = true, .may_write = true } },
};

static LsKeyring *keyring;

bool ls_auth_start(LsService *service, GError **error)
{
    const char *token = ls_setting("LIFESTREAM_TOKEN");
    if (!token)
        return ls_fail(error, LS_ERROR_INVALID, "LIFESTREAM_TOKEN is not set");
    keyring = ls_keyring_new(token);
    ls_token_sync_start(ls_service_stream(service), keyring);
    return true;
}

bool ls_auth_is_ready(void)
{
    return ls_token_sync_is_ready();
}

LsKeyring *ls_auth_keyring(void)
{
    return keyring;
}

/* linkding's clients say "Token". */
static const char *presented_secret(const LsRequest *request)
{
    const char *header = ls_request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || (g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) != 0 &&
                    g_ascii_strncasecmp(header, "Token ", strlen("Token ")) != 0))
        return NULL;
    const char *space = strchr(header, ' ');
    return space + strspn(space, " ");
}

static const LsToken *identify(const LsRequest *request, GError **error)
{
    const char *secret = presented_secret(request);
    if (!secret) {
        ls_fail(error, LS_ERROR_UNAUTHORIZED, "send a token, as the header \"Authorization: Bearer TOKEN\"");
        return NULL;
    }
    if (!ls_auth_is_ready()) {
        ls_fail(error, LS_ERROR_TRANSIENT, "the tokens have not been read yet: waiting for NATS");
        return NULL;
    }
    const LsToken *token = ls_keyring_find(keyring, secret);
    if (!token)
        ls_fail(error, LS_ERROR_UNAUTHORIZED, "the token is wrong, or was revoked");
    return token;
}

static bool suffices(const LsCaller *caller, LsNeeds needs)
{
    switch (needs) {
    case LS_NEEDS_NOTHING:
    case LS_NEEDS_TOKEN:
        return true;
    case LS_NEEDS_SAVE:
        return caller->may_write;
    case LS_NEEDS_READ:
        return caller->may_read;
    case LS_NEEDS_FULL:
        return caller->access >= LS_ACCESS_FULL;
    case LS_NEEDS_OWNER:
        return caller->access == LS_ACCESS_OWNER;
    }
    return false;
}

bool ls_auth_check(LsRequest *request, GError **error)
{
    bool open = request->route->needs == LS_NEEDS_NOTHING;
    const LsToken *token = identify(request, open ? NULL : error);
    if (!token)
        return open;
    request->caller = scopes[token->scope].rights;
    request->caller.name = g_strdup(token->name);
    request->caller.token = token;
    return suffices(&request->caller, request->route->needs) ||
           ls_fail(error, LS_ERROR_FORBIDDEN, "%s", scopes[token->scope].limit);
}
