/* A code is TOKEN-ID.TIME-MADE.NONCE.SIGNATURE. The key is the configured token, which is in no event, so
 * reading the log does not let anyone sign. */
#include "services/ingest/tokens/code.h"

#include "common/config.h"

#include <openssl/crypto.h>
#include <string.h>

#define LIFETIME (30 * G_TIME_SPAN_MINUTE)
#define ID_DIGITS 12
#define SIGNATURE_DIGITS 32

static char *sign(const LsToken *token, const char *claim, size_t length)
{
    const char *key = ls_setting("LIFESTREAM_TOKEN");
    g_autofree char *message = g_strdup_printf("%s %.*s", token->hash.text, (int)length, claim);
    char *signature =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), message, -1);
    signature[SIGNATURE_DIGITS] = '\0';
    return signature;
}

char *ls_code_new(LsKeyring *keyring, const LsToken *maker)
{
    g_autofree char *nonce = ls_secret_new();
    g_autofree char *claim = g_strdup_printf("%.*s.%" G_GINT64_FORMAT ".%.8s", ID_DIGITS, maker->hash.text,
                                             ls_keyring_clock(keyring), nonce);
    g_autofree char *signature = sign(maker, claim, strlen(claim));
    return g_strconcat(claim, ".", signature, NULL);
}

const LsToken *ls_code_check(LsKeyring *keyring, const char *code)
{
    const char *last_dot = strrchr(code, '.');
    if (!last_dot || last_dot - code <= ID_DIGITS || strlen(last_dot + 1) != SIGNATURE_DIGITS ||
        !ls_keyring_is_recent(keyring, g_ascii_strtoll(code + ID_DIGITS + 1, NULL, 10), LIFETIME))
        return NULL;
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const LsToken *token = tokens->pdata[i];
        if (strncmp(token->hash.text, code, ID_DIGITS) != 0 || !ls_keyring_in_force(keyring, token))
            continue;
        g_autofree char *signature = sign(token, code, (size_t)(last_dot - code));
        if (CRYPTO_memcmp(signature, last_dot + 1, SIGNATURE_DIGITS) == 0)
            return token;
    }
    return NULL;
}
