/* The data is the base64 of a nonce and a secret box. The key is what the user typed, cut or filled with
 * zeros to its length. */
#include "services/ingest/life/places/sealed.h"

#include "common/error.h"
#include "common/text.h"

#include <sodium.h>
#include <string.h>

json_t *ls_owntracks_unseal(const json_t *sealed, const char *key, GError **error)
{
    size_t length;
    g_autofree guchar *nonce = g_base64_decode(ls_text_or(ls_json_text(sealed, "data"), ""), &length);
    if (length < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) {
        ls_fail(error, LS_ERROR_INVALID, "data: too short to be an encrypted message");
        return NULL;
    }
    guchar *box = nonce + crypto_secretbox_NONCEBYTES;
    length -= crypto_secretbox_NONCEBYTES;
    guchar padded[crypto_secretbox_KEYBYTES] = { 0 };
    if (key)
        memcpy(padded, key, strnlen(key, sizeof padded));
    if (!key || sodium_init() < 0 || crypto_secretbox_open_easy(box, box, length, nonce, padded) != 0) {
        ls_fail(error, LS_ERROR_TRANSIENT,
                "the message is encrypted: set LIFESTREAM_OWNTRACKS_KEY on the server to the app's key");
        return NULL;
    }
    json_t *message = json_loadb((const char *)box, length - crypto_secretbox_MACBYTES, 0, NULL);
    return message ? message : json_object();
}
