/* The tokens, in memory. What it knows only grows, and a revocation stands even if the token's creation comes
 * later or never, so events may be taught in any order, any number of times, from either copy of the log.
 * Any thread may call these functions. */
#pragma once

#include "common/event.h"
#include "common/id.h"
#include "common/json.h"

#define LS_OWNER_NAME "owner"
#define LS_BROWSER_LIFETIME (90 * G_TIME_SPAN_DAY)
#define LS_RETRY_LIMIT (2 * G_TIME_SPAN_MINUTE)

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

/* A browser's cookie is a token too, which ends with the one that it signed in with. */
typedef struct {
    LsTokenId id;
    LsDigest hash;
    char *name;
    LsScope scope;
    gint64 created_at; /* by the keyring's clock; LS_TIME_NONE for the configured one */
    char *parent;      /* the id of the token that a browser signed in with; NULL if it is no browser */
    char *made_by;     /* the name of the browser that made it, or its sign-in link; or NULL */
    json_t *replaces;  /* the ids of the tokens that its rotation is to revoke; or NULL */
    char *asked_by;    /* the id of the owner's token that rotated itself into it in one step; or NULL */
} LsToken;

/* The payload of the event that creates @token. Free its extra_json. */
Ls__TokenCreated ls_token_payload(const LsToken *token);

typedef struct LsKeyring LsKeyring;

/* @owner_secret is the configured token. Until it is revoked, the owner has no others but those made to
 * replace it, so that to configure a new one always shuts out all before it. */
LsKeyring *ls_keyring_new(const char *owner_secret);
LsKeyring *ls_keyring_copy(LsKeyring *keyring);
void ls_keyring_free(LsKeyring *keyring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsKeyring, ls_keyring_free)

/* Takes in all of @events at one instant. */
void ls_keyring_learn(LsKeyring *keyring, const GPtrArray *events);

/* The same for events that the log may yet fail to store. */
void ls_keyring_hear(LsKeyring *keyring, const GPtrArray *events);

/* Every ingest sets this clock by the database's, so that they agree on an age whatever their own clocks say.
 * It reads LS_TIME_NONE until it is set. */
void ls_keyring_set_clock(LsKeyring *keyring, gint64 now);
gint64 ls_keyring_clock(LsKeyring *keyring);

/* Whether @time is within @span of that clock, on either side: to put it back must not prolong a life without
 * end. True while it is not set. */
bool ls_keyring_is_recent(LsKeyring *keyring, gint64 time, GTimeSpan span);

/* The token for @secret, in force or not, or NULL. Tokens last as long as their keyring. */
const LsToken *ls_keyring_recall(LsKeyring *keyring, const char *secret);

/* The same, if it is in force and no browser's. */
const LsToken *ls_keyring_find(LsKeyring *keyring, const char *secret);

/* The token that a browser signed in with. Any other token is its own. */
const LsToken *ls_keyring_origin(LsKeyring *keyring, const LsToken *token);

bool ls_keyring_in_force(LsKeyring *keyring, const LsToken *token);

/* Whether a rotation has made a token to take its place, and that is in force. */
bool ls_keyring_has_successor(LsKeyring *keyring, const LsToken *token);

/* The answer to a rotation in one step may be lost, so the token that asked may ask again until the new one
 * is first used. That right has an id of its own, and ends as a token does. False unless @token still leaves
 * it open. */
bool ls_keyring_find_retry(LsKeyring *keyring, const LsToken *token, LsTokenId *retry);

/* Whether @token has that right. It may have leaked, so the right also ends after LS_RETRY_LIMIT, and does
 * not hold while the clock is not set. */
bool ls_keyring_may_retry(LsKeyring *keyring, const LsToken *token);

/* Every token that has ever had @name, or all if that is NULL; the newest first. */
GPtrArray *ls_keyring_list(LsKeyring *keyring, const char *name);

/* The ids of the tokens named @name, but for those whose revocation is known to be in the log. */
json_t *ls_keyring_revocable(LsKeyring *keyring, const char *name);
