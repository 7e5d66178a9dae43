#include "services/ingest/auth.h"

#include "common/config.h"
#include "common/error.h"
#include "common/id.h"

#include <string.h>

#define OWNER_NAME "owner"

static LsDigest owner_digest;

bool ls_auth_start(LsService *service, GError **error)
{
    const char *token = ls_setting("LIFESTREAM_TOKEN");
    if (!token)
        return ls_fail(error, LS_ERROR_INVALID, "LIFESTREAM_TOKEN is not set");
    owner_digest = ls_digest(token, strlen(token));
    return true;
}

static const char *bearer_token(const LsRequest *request)
{
    const char *header = ls_request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) != 0)
        return NULL;
    header += strlen("Bearer ");
    return header + strspn(header, " ");
}

bool ls_auth_check(LsRequest *request, GError **error)
{
    if (request->route->needs == LS_NEEDS_NOTHING)
        return true;
    const char *token = bearer_token(request);
    if (!token)
        return ls_fail(error, LS_ERROR_UNAUTHORIZED,
                       "send a token, as the header \"Authorization: Bearer TOKEN\"");
    /* Digests are compared, so the time that takes says nothing of the token. */
    if (!g_str_equal(ls_digest(token, strlen(token)).text, owner_digest.text))
        return ls_fail(error, LS_ERROR_UNAUTHORIZED, "the token is wrong");
    request->caller =
        (LsCaller){ g_strdup(OWNER_NAME), LS_ACCESS_OWNER, .may_read = true, .may_write = true };
    return true;
}
