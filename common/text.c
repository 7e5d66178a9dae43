#include "common/text.h"

#include <string.h>

size_t ls_text_fit(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    while (length > 0 && ((guchar)text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static bool steers_display(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

char *ls_text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(printable, steers_display(c) ? ' ' : c);
    }
    return g_string_free(printable, FALSE);
}
