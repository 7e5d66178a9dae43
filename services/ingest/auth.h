/* Who is calling, and whether they may. */
#pragma once

#include "services/ingest/request.h"
#include "services/ingest/tokens/keyring.h"

bool ls_auth_start(LsService *service, GError **error);

/* Until this is true, a request that needs a token gets 503. */
bool ls_auth_is_ready(void);

LsKeyring *ls_auth_keyring(void);

/* Fills in the request's caller, and checks it against the route. Never blocks. A route that needs nothing
 * is told of a valid token too; without one, its caller has no name and may do nothing. */
bool ls_auth_check(LsRequest *request, GError **error);
