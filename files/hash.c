#include "files/hash.h"

LsHash *ls_hash_new(void)
{
    LsHash *hash = EVP_MD_CTX_new();
    if (!hash || !EVP_DigestInit_ex(hash, EVP_sha256(), NULL))
        g_error("OpenSSL has no SHA-256");
    return hash;
}

void ls_hash_add(LsHash *hash, const void *bytes, size_t length)
{
    EVP_DigestUpdate(hash, bytes, length);
}

LsDigest ls_hash_digest(const LsHash *hash)
{
    g_autoptr(LsHash) copy = EVP_MD_CTX_new();
    guint8 bytes[32];
    if (!EVP_MD_CTX_copy_ex(copy, hash) || !EVP_DigestFinal_ex(copy, bytes, NULL))
        g_error("OpenSSL cannot finish a SHA-256");
    LsDigest digest;
    for (size_t i = 0; i < sizeof bytes; i++)
        g_snprintf(digest.text + 2 * i, 3, "%02x", bytes[i]);
    return digest;
}
