#include "services/enricher/builtin/language.h"

#include "subjects/tags/slug.h"

#include <libstemmer.h>
#include <stdbool.h>
#include <string.h>

#define SAMPLES 8
#define SAMPLE_BYTES 256
#define ENOUGH_LETTERS 100 /* with fewer, a declared language is the better guess */

/* CLD2 has no C header. These two take only C's types, so they are called by their linker names:
 * CLD2::ExtDetectLanguageSummary and CLD2::LanguageCode. */
int cld2_detect(const char *text, int length, bool is_plain_text, int languages[3], int percents[3],
                int *letters,
                bool *is_reliable) __asm__("_ZN4CLD224ExtDetectLanguageSummaryEPKcibPNS_8LanguageEPiS4_Pb");
const char *cld2_code(int language) __asm__("_ZN4CLD212LanguageCodeENS_8LanguageE");

LsLanguage ls_language_parse(const char *tag)
{
    /* CLD2's words for "unknown", and the codes that it has from before they were changed. */
    static const char *const respelled[][2] = {
        { "un", "" },   { "und", "" },  { "xx", "" },   { "xxx", "" },
        { "iw", "he" }, { "jw", "jv" }, { "nb", "no" },
    };
    LsLanguage language = { "" };
    size_t length = strcspn(tag, "-_");
    if (length < 2 || length >= sizeof language.code)
        return language;
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isalpha(tag[i]))
            return (LsLanguage){ "" };
        language.code[i] = g_ascii_tolower(tag[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(respelled); i++)
        if (g_str_equal(language.code, respelled[i][0]))
            g_strlcpy(language.code, respelled[i][1], sizeof language.code);
    return language;
}

/* From all over the text, since its start may be a quotation, a menu or code. */
static void append_samples(GString *sample, const char *text)
{
    size_t length = strlen(text);
    size_t stride = MAX(length / SAMPLES, SAMPLE_BYTES);
    for (size_t offset = 0; offset < length; offset += stride) {
        const char *start = offset ? g_utf8_find_prev_char(text, text + offset + 1) : text;
        const char *end = offset + SAMPLE_BYTES < length
                              ? g_utf8_find_prev_char(text, text + offset + SAMPLE_BYTES + 1)
                              : text + length;
        g_string_append_len(sample, start, end - start);
    }
    g_string_append_c(sample, ' ');
}

LsLanguage ls_language_detect(const LsPageFacts *page)
{
    g_autoptr(GString) sample = g_string_new(NULL);
    append_samples(sample, page->text);
    if (sample->len < SAMPLE_BYTES) {
        append_samples(sample, page->title);
        append_samples(sample, page->description);
    }
    g_string_append(sample, "    "); /* CLD2 looks a character past the end */

    int languages[3];
    int percents[3];
    int letters = 0;
    bool is_reliable = false;
    cld2_detect(sample->str, (int)sample->len - 4, true, languages, percents, &letters, &is_reliable);
    LsLanguage detected = ls_language_parse(cld2_code(languages[0]));
    LsLanguage second = ls_language_parse(cld2_code(languages[1]));
    LsLanguage declared = ls_language_parse(page->language);
    if (!*declared.code)
        return detected;
    bool is_close = g_str_equal(second.code, declared.code) && percents[1] * 2 > percents[0];
    return !*detected.code || !is_reliable || letters < ENOUGH_LETTERS || is_close ? declared : detected;
}

static struct sb_stemmer *stemmer_for(const char *language)
{
    static LsLanguage current;
    static struct sb_stemmer *stemmer;
    if (!g_str_equal(current.code, language)) {
        sb_stemmer_delete(stemmer);
        stemmer = sb_stemmer_new(language, NULL);
        g_strlcpy(current.code, language, sizeof current.code);
    }
    return stemmer;
}

const char *ls_language_stem(const char *language, const char *word, GStringChunk *strings)
{
    /* Snowball would make one subject of "market" and "marketing", or "universe" and "university". */
    if (g_str_equal(language, "en")) {
        g_autofree char *key = ls_tag_key(word);
        return g_string_chunk_insert(strings, key);
    }
    struct sb_stemmer *stemmer = stemmer_for(language);
    const sb_symbol *stem =
        stemmer ? sb_stemmer_stem(stemmer, (const sb_symbol *)word, (int)strlen(word)) : NULL;
    return stem ? g_string_chunk_insert_len(strings, (const char *)stem, sb_stemmer_length(stemmer))
                : g_string_chunk_insert(strings, word);
}
