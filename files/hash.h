/* SHA-256 of bytes that come in pieces. */
#pragma once

#include "common/id.h"

#include <openssl/evp.h>

typedef EVP_MD_CTX LsHash;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsHash, EVP_MD_CTX_free)

LsHash *ls_hash_new(void);
void ls_hash_add(LsHash *hash, const void *bytes, size_t length);

/* Of all that has been added so far. */
LsDigest ls_hash_digest(const LsHash *hash);
