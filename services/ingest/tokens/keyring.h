/* The tokens, in memory. What it knows only grows, and a revocation stands even if the token's creation comes
 * later or never, so events may be taught in any order, any number of times, from either copy of the log.
 * Any thread may call these functions. */
#pragma once

#include "common/event.h"
#include "common/id.h"

#define LS_OWNER_NAME "owner"

typedef enum {
    LS_SCOPE_SAVE,
    LS_SCOPE_READ,
    LS_SCOPE_FULL,
    LS_SCOPE_OWNER,
    LS_SCOPES,
} LsScope;

const char *ls_scope_name(LsScope scope);

/* LS_SCOPES if there is none of that name. */
LsScope ls_scope_find(const char *name);

typedef struct {
    char text[39];
} LsTokenId;

/* The subject id of the token with @hash: "token:" and 128 bits of it. */
LsTokenId ls_token_id(const char *hash);

typedef struct {
    LsTokenId id;
    LsDigest hash;
    char *name;
    LsScope scope;
    gint64 created_at; /* LS_TIME_NONE for the configured one */
} LsToken;

typedef struct LsKeyring LsKeyring;

/* @owner_secret is the configured token. It is the owner's only one until it is revoked, so that to configure
 * a new one always shuts out all before it. */
LsKeyring *ls_keyring_new(const char *owner_secret);

/* Takes in all of @events at one instant. */
void ls_keyring_learn(LsKeyring *keyring, const GPtrArray *events);

/* The token for @secret if that is in force, or NULL. Tokens last as long as their keyring. */
const LsToken *ls_keyring_find(LsKeyring *keyring, const char *secret);

bool ls_keyring_in_force(LsKeyring *keyring, const LsToken *token);

/* Every token that has ever had @name, or all if that is NULL; the newest first. */
GPtrArray *ls_keyring_list(LsKeyring *keyring, const char *name);
