/* Making and revoking tokens on behalf of a request. Unlike a write, a change leaves the answer to its
 * caller, who may have a secret or a cookie to hand over however far the events got. None of it needs
 * PostgreSQL. */
#pragma once

#include "services/ingest/request.h"

typedef struct LsTokenChange LsTokenChange;

/* Called once, from any thread, perhaps before the step returns. Answers the request, or takes another step.
 */
typedef void (*LsTokenChanged)(LsTokenChange *change);

struct LsTokenChange {
    LsRequest *request;
    const LsToken *made;
    char *secret;            /* of @made */
    GError *_Atomic failure; /* the stream may or may not have the last step */
    _Atomic bool in_ledger;  /* the last step has reached the ledger too */

    /* The change's own. */
    GPtrArray *events;
    _Atomic guint outstanding;
    LsTokenChanged then;
};

/* The change belongs to @request, as its state, and has its secret from the start. */
LsTokenChange *ls_token_change_new(LsRequest *request);

/* Makes a token with the name, scope, parent and replaces of @wanted. If that fails, the token is withdrawn,
 * since the stream may store it later. */
void ls_token_change_create(LsTokenChange *change, const LsToken *wanted, LsTokenChanged then);

/* Revokes the tokens with @ids. They end here at once, and after a failure the revocations are sent again
 * until the stream has them. */
void ls_token_change_revoke(LsTokenChange *change, const json_t *ids, LsTokenChanged then);

/* The same for one token, without waiting. */
void ls_token_withdraw(const LsRequest *request, const char *id);
