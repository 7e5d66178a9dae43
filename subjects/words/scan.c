#include "subjects/words/scan.h"

#include <string.h>

#define CYRILLIC_SHORT_I 0x439

typedef enum {
    GAP,
    LETTER,
    UNSPACED,
    SYMBOL, /* an emoji or the like, which is a word by itself */
    MARK,   /* belongs to the character before it */
} Class;

/* Letters that Unicode does not take apart, but that people type without their stroke or ligature. */
static const struct {
    gunichar letter;
    const char *plain;
} plain_letters[] = {
    { 0xDF, "ss" }, { 0xE6, "ae" }, { 0xF0, "d" },  { 0xF8, "o" },   { 0xFE, "th" },      { 0x111, "d" },
    { 0x127, "h" }, { 0x131, "i" }, { 0x142, "l" }, { 0x153, "oe" }, { 0x3C2, "\u03C3" },
};

static bool within(gunichar c, gunichar first, gunichar last)
{
    return c >= first && c <= last;
}

/* Thai and Lao, Myanmar, Hangul jamo, Khmer, all from the CJK radicals to Hangul, and their later blocks.
 * Korean has spaces, but joins particles to its words. */
static bool is_unspaced(gunichar c)
{
    return c >= 0xE00 &&
           (c <= 0xEFF || within(c, 0x1000, 0x109F) || within(c, 0x1100, 0x11FF) ||
            within(c, 0x1780, 0x17FF) || within(c, 0x2E80, 0xA4CF) || within(c, 0xAC00, 0xD7FF) ||
            within(c, 0xF900, 0xFAFF) || within(c, 0xFF66, 0xFFDC) || within(c, 0x20000, 0x3FFFF));
}

/* Accents, the vowel points of Hebrew and Arabic, and what is invisible. */
static bool is_ignored(gunichar c)
{
    bool point = (within(c, 0x591, 0x5C7) || within(c, 0x64B, 0x670)) && g_unichar_ismark(c);
    return within(c, 0x300, 0x36F) || point || c == 0x640 || c == 0xAD || within(c, 0x200C, 0x200D) ||
           within(c, 0xFE00, 0xFE0F);
}

static Class classify(const char *at)
{
    if ((guchar)*at < 0x80)
        return g_ascii_isalnum(*at) ? LETTER : GAP;
    gunichar c = g_utf8_get_char(at);
    bool ends_syllable = within(c, 0x1160, 0x11FF) || within(c, 0xFF9E, 0xFF9F);
    if (ends_syllable || is_ignored(c) || g_unichar_ismark(c))
        return MARK;
    if (g_unichar_isalnum(c))
        return is_unspaced(c) ? UNSPACED : LETTER;
    return c >= 0x2600 && g_unichar_type(c) == G_UNICODE_OTHER_SYMBOL && c != 0xFFFD ? SYMBOL : GAP;
}

static void append(LsWord *word, const char *bytes, size_t length)
{
    if (word->length + length > LS_WORD_MAX_BYTES)
        return;
    memcpy(word->text + word->length, bytes, length);
    word->length += length;
}

static void append_letter(LsWord *word, gunichar c)
{
    for (size_t i = 0; i < G_N_ELEMENTS(plain_letters); i++) {
        if (plain_letters[i].letter == c) {
            append(word, plain_letters[i].plain, strlen(plain_letters[i].plain));
            return;
        }
    }
    char bytes[6];
    append(word, bytes, (size_t)g_unichar_to_utf8(c, bytes));
}

static void append_folded(LsWord *word, gunichar c)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = { c };
    /* The Russian stemmer needs its short i, which is a letter and not an accented one. */
    size_t count = g_unichar_tolower(c) == CYRILLIC_SHORT_I
                       ? 1
                       : g_unichar_fully_decompose(c, TRUE, parts, G_N_ELEMENTS(parts));
    for (size_t i = 0; i < count; i++)
        if (!is_ignored(parts[i]) && (parts[i] >= 0x80 || g_ascii_isalnum((char)parts[i])))
            append_letter(word, g_unichar_tolower(parts[i]));
}

/* Takes in the character at @at and its marks, and returns what follows. */
static const char *take(LsWord *word, const char *at)
{
    do {
        append_folded(word, g_utf8_get_char(at));
        at = g_utf8_next_char(at);
    } while (classify(at) == MARK);
    return at;
}

static const char *take_letters(LsWord *word, const char *at)
{
    for (;;) {
        for (; g_ascii_isalnum(*at); at++)
            if (word->length < LS_WORD_MAX_BYTES)
                word->text[word->length++] = (char)(*at | 0x20);
        Class class = classify(at);
        if (class != LETTER && class != MARK)
            break;
        at = take(word, at);
    }
    /* C, C++ and C# are three words. */
    size_t signs = 0;
    if (word->length == 1 && g_ascii_isalpha(word->text[0]))
        signs = strncmp(at, "++", 2) == 0 ? 2 : *at == '#' && !g_ascii_isalpha(at[1]);
    append(word, at, signs);
    return at + signs;
}

bool ls_word_next(LsWord *word)
{
    for (word->length = 0; word->length == 0;) {
        const char *at = word->next;
        Class class = GAP;
        while (*at && ((class = classify(at)) == GAP || class == MARK))
            at = g_utf8_next_char(at);
        if (!*at)
            return false;

        word->start = at;
        word->next = word->end = class == LETTER ? take_letters(word, at) : take(word, at);
        word->kind = class == UNSPACED ? LS_WORD_LONE : LS_WORD_SPACED;
        if (class == UNSPACED && classify(word->next) == UNSPACED) {
            word->kind = LS_WORD_PAIR;
            word->end = take(word, word->next);
        }
    }
    word->text[word->length] = '\0';
    return true;
}
