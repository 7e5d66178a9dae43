#include "services/enricher/plain.h"

#include "common/text.h"

#include <string.h>

static void squeeze_spaces(char *text)
{
    char *out = text;
    for (const char *p = text; *p; p++)
        if (*p != ' ' || (out > text && out[-1] != ' '))
            *out++ = *p;
    *out = '\0';
    g_strchomp(text);
}

char *ls_plain_text(const char *text, glong limit)
{
    g_autofree char *plain = ls_text_printable(text);
    squeeze_spaces(plain);
    if (g_utf8_strlen(plain, -1) <= limit)
        return g_steal_pointer(&plain);

    const char *half = g_utf8_offset_to_pointer(plain, limit / 2);
    *g_utf8_offset_to_pointer(plain, limit - 1) = '\0';
    char *stop = g_strrstr(half, ". ");
    if (stop)
        return g_strndup(plain, stop + 1 - plain);
    char *space = strrchr(half, ' ');
    if (space)
        *space = '\0';
    return g_strconcat(plain, "…", NULL);
}
