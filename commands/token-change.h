/* Making and revoking tokens. Unlike a write, a change takes effect in the keyring at once, and may take
 * several steps. None of it needs PostgreSQL. */
#pragma once

#include "commands/caller.h"
#include "common/service.h"

typedef struct LsTokenChange LsTokenChange;

/* Called once, from any thread, perhaps before the step returns. It may take another step.
 */
typedef void (*LsTokenChanged)(LsTokenChange *change);

struct LsTokenChange {
    void *data;
    const LsToken *made;
    char *secret;            /* of @made */
    GError *_Atomic failure; /* the stream may or may not have the last step */
    _Atomic bool in_ledger;  /* the last step has reached the ledger too */

    /* The change's own. */
    LsService *service;
    LsKeyring *keyring;
    const LsCaller *caller;
    bool awaits_ledger;
    GPtrArray *events;
    _Atomic guint outstanding;
    LsTokenChanged then;
};

/* The change has its secret from the start. @caller must last as long as it does. */
LsTokenChange *ls_token_change_new(LsService *service, LsKeyring *keyring, const LsCaller *caller,
                                   bool awaits_ledger, void *data);
void ls_token_change_free(LsTokenChange *change);

/* Makes a token with the name, scope, parent and replaces of @wanted. If that fails, the token is withdrawn,
 * since the stream may store it later. */
void ls_token_change_create(LsTokenChange *change, const LsToken *wanted, LsTokenChanged then);

/* Revokes the tokens with @ids. They end here at once, and after a failure the revocations are sent again
 * until the stream has them. */
void ls_token_change_revoke(LsTokenChange *change, const json_t *ids, LsTokenChanged then);

/* The same for one token, without waiting. */
void ls_token_withdraw(const LsTokenChange *change, const char *id);
