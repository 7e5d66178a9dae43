#include "common/id.h"

#include "common/clock.h"

#include <openssl/sha.h>
#include <string.h>
#include <sys/random.h>

/* Part of the stored format: another namespace would give repeated work new ids. */
#define UUID_NAMESPACE "6c696665-7374-4265-a16d-2f7631d0c5e9"

static void to_hex(const guint8 *bytes, size_t count, char *out)
{
    for (size_t i = 0; i < count; i++) {
        out[2 * i] = "0123456789abcdef"[bytes[i] >> 4];
        out[2 * i + 1] = "0123456789abcdef"[bytes[i] & 15];
    }
}

static void fill_randomly(guint8 *bytes, size_t count)
{
    if (getentropy(bytes, count) != 0)
        g_error("the system has no random bytes to give");
}

static LsUuid format_uuid(guint8 bytes[16], guint8 version)
{
    bytes[6] = (guint8)(version << 4 | (bytes[6] & 0x0F));
    bytes[8] = 0x80 | (bytes[8] & 0x3F);

    LsUuid uuid = { "00000000-0000-0000-0000-000000000000" };
    to_hex(bytes, 4, uuid.text);
    to_hex(bytes + 4, 2, uuid.text + 9);
    to_hex(bytes + 6, 2, uuid.text + 14);
    to_hex(bytes + 8, 2, uuid.text + 19);
    to_hex(bytes + 10, 6, uuid.text + 24);
    return uuid;
}

LsUuid ls_uuid_new(void)
{
    /* RFC 9562's method 3: the 12 bits after the milliseconds hold the fraction of one. */
    guint64 now = (guint64)ls_time_stamp();
    guint64 stamp = GUINT64_TO_BE((now / 1000) << 16 | (now % 1000) * 4096 / 1000);
    guint8 bytes[16];
    memcpy(bytes, &stamp, sizeof stamp);
    fill_randomly(bytes + 8, 8);
    return format_uuid(bytes, 7);
}

LsUuid ls_uuid_derive(const char *part, ...)
{
    guint8 bytes[SHA_DIGEST_LENGTH];
    ls_uuid_parse(UUID_NAMESPACE, bytes);
    g_autoptr(GString) name = g_string_new_len((const char *)bytes, 16);
    g_string_append(name, part);

    va_list parts;
    va_start(parts, part);
    while ((part = va_arg(parts, const char *)))
        g_string_append(g_string_append_c(name, '\n'), part);
    va_end(parts);

    SHA1((const guint8 *)name->str, name->len, bytes);
    return format_uuid(bytes, 5);
}

bool ls_uuid_parse(const char *text, guint8 bytes[16])
{
    for (int i = 0; i < 16; i++, text += 2) {
        if ((i == 4 || i == 6 || i == 8 || i == 10) && *text++ != '-')
            return false;
        if (!g_ascii_isxdigit(text[0]) || !g_ascii_isxdigit(text[1]))
            return false;
        if (bytes)
            bytes[i] = (guint8)(g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1]));
    }
    return *text == '\0';
}

LsDigest ls_digest(const void *bytes, size_t length)
{
    guint8 hash[SHA256_DIGEST_LENGTH];
    SHA256(bytes, length, hash);
    LsDigest digest = { "" };
    to_hex(hash, sizeof hash, digest.text);
    return digest;
}

char *ls_secret_new(void)
{
    guint8 bytes[32];
    fill_randomly(bytes, sizeof bytes);
    char *secret = g_malloc0(2 * sizeof bytes + 1);
    to_hex(bytes, sizeof bytes, secret);
    return secret;
}
