/* A pass is TOKEN-ID.EXPIRY.NONCE.SIGNATURE. The key is the configured token, which is in no event, so
 * reading the log does not let anyone sign. */
#include "services/ingest/tokens/pass.h"

#include "common/config.h"

#include <openssl/crypto.h>
#include <string.h>

#define ID_DIGITS 12
#define SIGNATURE_DIGITS 32

static char *sign(LsPassKind kind, const LsToken *token, const char *claim, size_t length)
{
    const char *key = ls_setting("LIFESTREAM_TOKEN");
    g_autofree char *message = g_strdup_printf("%d %s %.*s", kind, token->hash.text, (int)length, claim);
    char *signature =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), message, -1);
    signature[SIGNATURE_DIGITS] = '\0';
    return signature;
}

char *ls_pass_new(LsPassKind kind, const LsToken *token, GTimeSpan lifetime)
{
    g_autofree char *nonce = ls_secret_new();
    g_autofree char *claim = g_strdup_printf("%.*s.%" G_GINT64_FORMAT ".%.8s", ID_DIGITS, token->hash.text,
                                             (g_get_real_time() + lifetime) / G_USEC_PER_SEC, nonce);
    g_autofree char *signature = sign(kind, token, claim, strlen(claim));
    return g_strconcat(claim, ".", signature, NULL);
}

const LsToken *ls_pass_check(LsPassKind kind, LsKeyring *keyring, const char *pass)
{
    const char *last_dot = strrchr(pass, '.');
    if (!last_dot || last_dot - pass <= ID_DIGITS || strlen(last_dot + 1) != SIGNATURE_DIGITS ||
        g_ascii_strtoll(pass + ID_DIGITS + 1, NULL, 10) < g_get_real_time() / G_USEC_PER_SEC)
        return NULL;
    g_autoptr(GPtrArray) tokens = ls_keyring_list(keyring, NULL);
    for (guint i = 0; i < tokens->len; i++) {
        const LsToken *token = tokens->pdata[i];
        if (strncmp(token->hash.text, pass, ID_DIGITS) != 0 || !ls_keyring_in_force(keyring, token))
            continue;
        g_autofree char *signature = sign(kind, token, pass, (size_t)(last_dot - pass));
        if (CRYPTO_memcmp(signature, last_dot + 1, SIGNATURE_DIGITS) == 0)
            return token;
    }
    return NULL;
}
