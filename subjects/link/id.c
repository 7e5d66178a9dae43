#include "subjects/link/id.h"

#include "common/error.h"
#include "common/id.h"

#include <string.h>

#define LINK_PREFIX "link:"
#define LINK_DIGITS 16

bool ls_is_link_id(const char *text)
{
    if (!g_str_has_prefix(text, LINK_PREFIX))
        return false;
    const char *digits = text + strlen(LINK_PREFIX);
    return strspn(digits, "0123456789abcdef") == LINK_DIGITS && digits[LINK_DIGITS] == '\0';
}

LsLinkId ls_link_id(const char *url_norm)
{
    LsLinkId id = { LINK_PREFIX };
    LsDigest digest = ls_digest(url_norm, strlen(url_norm));
    memcpy(id.text + strlen(LINK_PREFIX), digest.text, LINK_DIGITS);
    return id;
}

bool ls_check_link_id(const char *field, const char *text, GError **error)
{
    return ls_is_link_id(text) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not \"link:\" and 16 hex digits", field);
}

char *ls_link_id_find(const void *bytes, size_t length)
{
    const size_t id_length = sizeof(LsLinkId) - 1;
    const char *at = length >= id_length ? memmem(bytes, length, LINK_PREFIX, strlen(LINK_PREFIX)) : NULL;
    g_autofree char *id =
        at ? g_strndup(at, MIN(id_length, (size_t)((const char *)bytes + length - at))) : NULL;
    return id && ls_is_link_id(id) ? g_steal_pointer(&id) : NULL;
}
