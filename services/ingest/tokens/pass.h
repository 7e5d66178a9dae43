/* Passes: signed stand-ins for a token, which a browser may hold in its place. Every replica can check one
 * with nothing but the keyring, and it lapses when its token is revoked. */
#pragma once

#include "services/ingest/tokens/keyring.h"

typedef enum {
    LS_PASS_COOKIE,
    LS_PASS_CODE, /* in a sign-in link; whoever takes it must see to it that it works only once */
} LsPassKind;

char *ls_pass_new(LsPassKind kind, const LsToken *token, GTimeSpan lifetime);

/* The token that @pass stands for, or NULL if it is forged, too old, or of another kind. */
const LsToken *ls_pass_check(LsPassKind kind, LsKeyring *keyring, const char *pass);
