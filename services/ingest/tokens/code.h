/* The code in a sign-in link. Every replica can check one with nothing but the keyring, and it lapses after
 * half an hour, or with the token or browser that made it. Whoever takes it must see that it works only once.
 * Both functions need the keyring's clock to be set. */
#pragma once

#include "subjects/token/keyring.h"

char *ls_code_new(LsKeyring *keyring, const LsToken *maker);

/* The maker of @code, or NULL if it is forged or has lapsed. */
const LsToken *ls_code_check(LsKeyring *keyring, const char *code);
