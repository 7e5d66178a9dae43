#include "subjects/feed/id.h"

#include "common/error.h"
#include "common/id.h"
#include "common/url.h"

#include <string.h>

#define KEY_DIGITS (sizeof(LsFeedKey) - 1)

LsFeedKey ls_feed_key(const char *part, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list parts;
    va_start(parts, part);
    for (; part; part = va_arg(parts, const char *))
        g_string_append_c(g_string_append(text, part), '\n');
    va_end(parts);
    LsFeedKey key;
    g_strlcpy(key.text, ls_digest(text->str, text->len).text, sizeof key.text);
    return key;
}

bool ls_is_feed_key(const char *prefix, const char *text)
{
    if (!g_str_has_prefix(text, prefix))
        return false;
    const char *digits = text + strlen(prefix);
    return strspn(digits, "0123456789abcdef") == KEY_DIGITS && digits[KEY_DIGITS] == '\0';
}

bool ls_check_feed_key(const char *field, const char *prefix, const char *text, GError **error)
{
    return ls_is_feed_key(prefix, text) ||
           ls_fail(error, LS_ERROR_INVALID, "%s: not \"%s\" and 16 hex digits", field, prefix);
}

char *ls_feed_address_id(const char *address, GError **error)
{
    g_autofree char *url_norm = ls_url_normalize(address, error);
    return url_norm ? g_strconcat(LS_FEED_PREFIX, ls_feed_key(url_norm, NULL).text, NULL) : NULL;
}
