#include "services/enricher/builtin/scan.h"

#include <string.h>
#include <unicode/ubrk.h>

#define SOFT_HYPHEN 0xAD
#define APOSTROPHE 0x2019
#define KANA_LONG_VOWEL 0x30FC

typedef enum {
    GAP,
    LETTER,
    UNSPACED_LETTER,
} Kind;

static Kind kind_of_wide(gunichar c)
{
    if (!g_unichar_isalnum(c) && !g_unichar_ismark(c))
        return GAP;
    switch (g_unichar_get_script(c)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
        return UNSPACED_LETTER;
    default:
        return c == KANA_LONG_VOWEL ? UNSPACED_LETTER : LETTER;
    }
}

static inline Kind kind_at(const char *p, const char *end)
{
    if (p >= end)
        return GAP;
    if ((guchar)*p < 0x80)
        return g_ascii_isalnum(*p) ? LETTER : GAP;
    return kind_of_wide(g_utf8_get_char(p));
}

static bool joins_letters(const char *p, bool elides)
{
    gunichar c = g_utf8_get_char(p);
    if (c == '\'' || c == APOSTROPHE)
        return !elides;
    return c == '-' || c == '.' || c == '&' || c == '_' || c == SOFT_HYPHEN;
}

static const char *scan_spaced(const char *p, const char *end, bool elides, GArray *spans)
{
    LsWordSpan span = { .start = p, .is_ascii = true };
    while (kind_at(p, end) == LETTER || (p < end && *p != ' ' && joins_letters(p, elides) &&
                                         kind_at(g_utf8_next_char(p), end) == LETTER)) {
        span.is_ascii &= (guchar)*p < 0x80;
        p = g_utf8_next_char(p);
    }
    if (p - span.start == 1 && p < end && *p == '#')
        p++;
    else if (p - span.start == 1 && end - p >= 2 && p[0] == '+' && p[1] == '+')
        p += 2;
    span.end = p;
    g_array_append_val(spans, span);
    return p;
}

/* Only a dictionary can tell where these words end, and ICU has one. */
static const char *scan_unspaced(const char *start, const char *end, GArray *spans)
{
    const char *p = start;
    while (kind_at(p, end) == UNSPACED_LETTER)
        p = g_utf8_next_char(p);

    static UBreakIterator *breaks;
    UErrorCode status = U_ZERO_ERROR;
    if (!breaks)
        breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status);
    UText run = UTEXT_INITIALIZER;
    utext_openUTF8(&run, start, p - start, &status);
    if (U_FAILURE(status))
        return p;
    ubrk_setUText(breaks, &run, &status);
    for (int from = 0, to; (to = ubrk_next(breaks)) != UBRK_DONE; from = to) {
        LsWordSpan span = { start + from, start + to, .is_unspaced = true };
        g_array_append_val(spans, span);
    }
    utext_close(&run);
    return p;
}

void ls_scan_words(const char *text, const char *end, bool elides, GArray *spans)
{
    for (const char *p = text; p < end;) {
        Kind kind = kind_at(p, end);
        if (kind == LETTER)
            p = scan_spaced(p, end, elides, spans);
        else if (kind == UNSPACED_LETTER)
            p = scan_unspaced(p, end, spans);
        else
            p = g_utf8_next_char(p);
    }
}
