#include "common/text.h"

#include <string.h>

size_t ls_text_fit(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    while (length > 0 && ((guchar)text[length] & 0xC0) == 0x80)
        length--;
    return length;
}

char *ls_text_start(const char *text, size_t limit)
{
    return text ? g_strndup(text, ls_text_fit(text, limit)) : NULL;
}

bool ls_is_blank(const char *text)
{
    return !text || !text[strspn(text, " \t\r\n")];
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

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void ls_texts_sort(GPtrArray *texts)
{
    g_ptr_array_sort(texts, compare_texts);
}
