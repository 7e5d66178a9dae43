#include "extract/text.h"

#include <string.h>

static bool is_space(gunichar c)
{
    return c < 0x80 ? g_ascii_isspace(c) : g_unichar_isspace(c);
}

/* Controls, the soft hyphen, the zero-width space, the byte order mark, and what XML forbids. */
static bool is_invisible(gunichar c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xad || c == 0x200b || c == 0xfeff || c == 0xfffe ||
           c == 0xffff;
}

typedef gint8 Bytes __attribute__((vector_size(16), aligned(1), may_alias));

static bool is_plain(const char *at)
{
    return *at != '&' && *at != '<' && (g_ascii_isgraph(*at) || (*at == ' ' && g_ascii_isgraph(at[1])));
}

size_t ls_text_plain_length(const char *text, size_t length)
{
    if (length == 0 || *text == ' ')
        return 0;
    size_t at = 0;
    for (; at + sizeof(Bytes) < length; at += sizeof(Bytes)) {
        Bytes bytes = *(const Bytes *)(text + at), next = *(const Bytes *)(text + at + 1);
        Bytes odd = (bytes < ' ') | (bytes == '&') | (bytes == '<') | (bytes == 0x7f) |
                    ((bytes == ' ') & (next <= ' '));
        guint64 halves[2];
        memcpy(halves, &odd, sizeof halves);
        if (halves[0] | halves[1])
            break;
    }
    while (at + 1 < length && is_plain(text + at))
        at++;
    return at;
}

void ls_text_append(GString *out, const char *text, size_t length, bool keep_layout)
{
    for (const char *at = text, *end = text + length; at < end; at = g_utf8_next_char(at)) {
        size_t plain = ls_text_plain_length(at, end - at);
        g_string_append_len(out, at, (gssize)plain);
        at += plain;

        gunichar c = g_utf8_get_char(at);
        if (keep_layout && (c == '\n' || c == '\t'))
            g_string_append_c(out, *at);
        else if (is_space(c) &&
                 (keep_layout ? c >= ' ' : out->len > 0 && !g_ascii_isspace(out->str[out->len - 1])))
            g_string_append_c(out, ' ');
        else if (!is_space(c) && !is_invisible(c))
            g_string_append_len(out, at, g_utf8_next_char(at) - at);
    }
}

void ls_text_chomp(GString *text, size_t floor)
{
    size_t length = text->len;
    while (length > floor && g_ascii_isspace(text->str[length - 1]))
        length--;
    g_string_truncate(text, length);
}

bool ls_text_cut(GString *text, size_t limit)
{
    if (text->len <= limit)
        return false;
    g_string_truncate(text, g_utf8_prev_char(text->str + limit + 1) - text->str);
    return true;
}

char *ls_text_line(const char *text, size_t limit)
{
    if (!text)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *line = g_string_new(NULL);
    ls_text_append(line, valid, strlen(valid), false);
    ls_text_cut(line, limit);
    ls_text_chomp(line, 0);
    return g_string_free(line, line->len == 0);
}

guint ls_text_count_words(const char *text, size_t length)
{
    guint words = 0, unspaced = 0;
    bool after_gap = true;
    for (size_t i = 0; i < length; i++) {
        guchar byte = text[i];
        bool is_gap = byte <= ' ';
        if (G_UNLIKELY(byte >= 0xe0) && ls_text_is_unspaced(g_utf8_get_char(text + i))) {
            unspaced++;
            is_gap = true;
            i += 2;
        }
        words += after_gap & !is_gap;
        after_gap = is_gap;
    }
    return words + (unspaced + 1) / 2;
}

char *ls_text_fold(const char *text)
{
    GString *folded = g_string_new(" ");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_ascii_isalnum(*at))
            g_string_append_c(folded, g_ascii_tolower(*at));
        else if (c >= 0x80 && g_unichar_isalnum(c))
            g_string_append_unichar(folded, g_unichar_tolower(c));
        else if (folded->str[folded->len - 1] != ' ')
            g_string_append_c(folded, ' ');
    }
    if (folded->str[folded->len - 1] != ' ')
        g_string_append_c(folded, ' ');
    return g_string_free(folded, false);
}
