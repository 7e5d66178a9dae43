/* From the glyphs that a PDF draws to the letters that a person would type. */
#include "extract/formats/pdf/layout.h"

#include <string.h>
#include <unicode/ubidi.h>

static const struct {
    const char *name;
    char letter;
} references[] = {
    { "&amp;", '&' }, { "&lt;", '<' },    { "&gt;", '>' },   { "&quot;", '"' },
    { "&#34;", '"' }, { "&apos;", '\'' }, { "&#160;", ' ' },
};

/* TeX draws an accent, and then the letter under it. */
static const struct {
    gunichar spacing, combining;
    const char *letters;
} accents[] = {
    { 0xa8, 0x308, "aeiouyAEIOU" }, { 0xb4, 0x301, "aeiouycnzAEIOU" }, { 0xb8, 0x327, "cstCST" },
    { 0x2c6, 0x302, "aeiouAEIOU" }, { 0x2c7, 0x30c, "cenrszCENRSZ" },  { 0x2dc, 0x303, "anoANO" },
};

static const char *append_reference(GString *out, const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(references); i++)
        if (strncmp(at, references[i].name, strlen(references[i].name)) == 0) {
            g_string_append_c(out, references[i].letter);
            return at + strlen(references[i].name);
        }
    g_string_append_c(out, '&');
    return at + 1;
}

static const char *append_glyph(GString *out, const char *at)
{
    gunichar glyph = g_utf8_get_char(at), letters[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = { glyph };
    const char *next = g_utf8_next_char(at);
    for (size_t i = 0; *next && i < G_N_ELEMENTS(accents); i++)
        if (glyph == accents[i].spacing && strchr(accents[i].letters, *next) &&
            g_unichar_compose(*next, accents[i].combining, &letters[0])) {
            g_string_append_unichar(out, letters[0]);
            return next + 1;
        }
    bool is_ligature = glyph >= 0xfb00 && glyph <= 0xfb06;
    bool is_shaped = (glyph >= 0xfb50 && glyph < 0xfef5) || (glyph >= 0x2f00 && glyph < 0x2fe0);
    size_t count = 1;
    if (is_ligature || (is_shaped && g_unichar_fully_decompose(glyph, true, NULL, 0) == 1))
        count = g_unichar_fully_decompose(glyph, true, letters, G_N_ELEMENTS(letters));
    for (size_t i = 0; i < count; i++)
        g_string_append_unichar(out, letters[i] == 0xa0 ? ' ' : letters[i]);
    return next;
}

char *ls_pdf_letters(const char *markup)
{
    g_autofree char *valid = g_utf8_make_valid(markup, -1);
    GString *out = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at;) {
        if (*at == '<') {
            at = strchrnul(at, '>');
            at += *at != '\0';
        } else if (*at == '&') {
            at = append_reference(out, at);
        } else if (*at & 0x80) {
            at = append_glyph(out, at);
        } else {
            g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
            at++;
        }
    }
    return g_string_free(out, false);
}

void ls_pdf_reorder(GString *line)
{
    size_t leftward = 0, rightward = 0;
    for (const char *at = line->str; *at; at = g_utf8_next_char(at)) {
        leftward += (guchar)*at >= 0xd7 && (guchar)*at <= 0xde; /* U+05C0 to U+07BF */
        rightward += g_ascii_isalpha(*at);
    }
    if (!leftward)
        return;
    glong length = 0;
    g_autofree gunichar2 *drawn = g_utf8_to_utf16(line->str, -1, NULL, &length, NULL);
    g_autofree gunichar2 *read = g_new(gunichar2, length);
    UErrorCode status = U_ZERO_ERROR;
    UBiDi *bidi = ubidi_open();
    ubidi_setReorderingMode(bidi, UBIDI_REORDER_INVERSE_LIKE_DIRECT);
    ubidi_setPara(bidi, drawn, (int)length, leftward > rightward, NULL, &status);
    length = ubidi_writeReordered(bidi, read, (int)length, UBIDI_KEEP_BASE_COMBINING, &status);
    ubidi_close(bidi);
    g_autofree char *text = U_SUCCESS(status) ? g_utf16_to_utf8(read, length, NULL, NULL, NULL) : NULL;
    if (text)
        g_string_assign(line, text);
}
