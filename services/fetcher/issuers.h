/* Intermediate certificates that a site did not send. They only help to build a chain, which must still end
 * at a trusted authority. */
#pragma once

#include "common/http.h"

#include <stdbool.h>

typedef struct LsIssuers LsIssuers;

/* Takes part in the verification of every connection that @transfer makes. */
LsIssuers *ls_issuers_new(CURL *transfer);

/* Where the last chain that could not be completed says that its next certificate is, or NULL. */
const char *ls_issuers_missing(const LsIssuers *issuers);

/* @bytes are DER, PEM or PKCS #7. False if they hold no certificate. */
bool ls_issuers_add(LsIssuers *issuers, const char *bytes, size_t length);

void ls_issuers_unref(LsIssuers *issuers);
