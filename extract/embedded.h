/* A picture that a page holds in a data: address is too long for the reading copy, which names it by a hash.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define LS_EMBEDDED_SCHEME "cid:"
#define LS_EMBEDDED_START "data:image/"
#define LS_EMBEDDED_LEAST_BYTES 4096 /* a shorter one stands in for a picture that loads late */

typedef struct {
    char text[sizeof LS_EMBEDDED_SCHEME + 16];
} LsEmbeddedName;

/* @address is the attribute's value as the page spells it, without its quotes. */
static inline bool ls_is_embedded(const char *address, size_t length)
{
    return length >= LS_EMBEDDED_LEAST_BYTES &&
           memcmp(address, LS_EMBEDDED_START, strlen(LS_EMBEDDED_START)) == 0;
}

static inline LsEmbeddedName ls_embedded_name(const char *address, size_t length)
{
    LsEmbeddedName name;
    g_snprintf(name.text, sizeof name.text, LS_EMBEDDED_SCHEME "%016" G_GINT64_MODIFIER "x",
               (guint64)XXH3_64bits(address, length));
    return name;
}

/* @reference may be NULL. */
static inline bool ls_is_embedded_name(const char *reference)
{
    return reference && g_str_has_prefix(reference, LS_EMBEDDED_SCHEME) &&
           strlen(reference) == sizeof(LsEmbeddedName) - 1 &&
           strspn(reference + strlen(LS_EMBEDDED_SCHEME), "0123456789abcdef") == 16;
}
