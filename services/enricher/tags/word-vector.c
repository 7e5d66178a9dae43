/* Each word is hashed to one of the dimensions and to a sign, so that collisions cancel out on average. */
#include "services/enricher/tags/word-vector.h"

#include "common/text.h"
#include "meaning/vector.h"
#include "services/enricher/builtin/lexicon.h"
#include "subjects/words/scan.h"

#include <math.h>

#define DIMENSIONS 1024
#define STEM_BYTES 6 /* cutting serves for stemming in any language */

static void count_words(GHashTable *counts, const char *text, guint weight, const char *language)
{
    glong characters = g_utf8_strlen(text, (gssize)LS_WORD_VECTOR_CHARACTERS * 4);
    g_autofree char *start = g_utf8_substring(text, 0, MIN(characters, LS_WORD_VECTOR_CHARACTERS));
    for (LsWord word = LS_WORDS_OF(start); ls_word_next(&word);) {
        g_autofree char *written = g_utf8_strdown(word.start, word.end - word.start);
        if (word.length < 2 || g_ascii_isdigit(*word.text) ||
            ls_lexicon_find(language, written).class == LS_WORD_STOP)
            continue;
        size_t length = word.length - (word.text[word.length - 1] == 's');
        size_t most = g_str_is_ascii(word.text) ? STEM_BYTES : 2 * STEM_BYTES;
        word.text[MIN(length, most)] = '\0';
        void *stem = GUINT_TO_POINTER(g_str_hash(word.text));
        g_hash_table_insert(counts, stem,
                            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, stem)) + weight));
    }
}

GBytes *ls_word_vector(const char *title, const char *description, const char *text, const char *language)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    language = ls_text_or(language, "en");
    count_words(counts, title, 3, language);
    count_words(counts, description, 2, language);
    count_words(counts, text, 1, language);

    float values[DIMENSIONS] = { 0 };
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts);
    for (void *stem, *count; g_hash_table_iter_next(&each, &stem, &count);) {
        guint64 mixed = GPOINTER_TO_UINT(stem) * 0x9E3779B97F4A7C15;
        /* A word that comes once says little, and the tenth use less than the third. */
        float weight = powf((float)GPOINTER_TO_UINT(count) - 0.7F, 0.8F);
        values[(mixed >> 40) % DIMENSIONS] += mixed >> 63 ? weight : -weight;
    }
    return ls_vector_pack(values, DIMENSIONS);
}
