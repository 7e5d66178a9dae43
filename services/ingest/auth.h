/* Who is calling, and whether they may. */
#pragma once

#include "services/ingest/request.h"
#include "subjects/token/keyring.h"

bool ls_auth_start(LsService *service, GError **error);

/* Until this is true, a request that needs a token gets 503. */
bool ls_auth_is_ready(void);
bool ls_auth_check_ready(GError **error);

/* Whether every token is taken at its full scope, for which the ledger must have been read as well. */
bool ls_auth_is_settled(void);

/* Says that it is not, and returns false. */
bool ls_auth_fail_unread(GError **error);

/* Whether the caller may make a token, a browser or a sign-in link now. These outlast the request, so there
 * must be no doubt that its token is still in force. */
bool ls_auth_check_granting(const LsRequest *request, GError **error);

LsKeyring *ls_auth_keyring(void);

/* Fills in the request's caller, and checks it against the route. Never blocks. A route that needs nothing
 * is told of a valid token too; without one, its caller has no name and may do nothing. */
bool ls_auth_check(LsRequest *request, GError **error);

/* The caller's token has reached its holder, so the one that it replaced may not rotate again. */
void ls_auth_note_use(LsRequest *request);

/* Counts a failed sign-in, and fails with @reason, or with 429 if the sender has had too many. */
bool ls_auth_refuse(const LsRequest *request, const char *reason, GError **error);

const char *ls_auth_cookie_name(void);

/* The browser whose cookie came with @request, in force or not, or NULL. */
const LsToken *ls_auth_browser(const LsRequest *request);
