/* The cosine of two texts' sets of stems, each weighed by its rarity. */
#include "query/nearness/measures.h"
#include "query/search/term.h"
#include "subjects/words/stem.h"

#include <math.h>

/* The length of a text is taken to be at least that of this many rare words, or a title of one word would be
 * as near as can be to whatever has it. */
#define LEAST_WORDS 8

typedef struct {
    guint texts;     /* how many have it */
    guint last_text; /* so that it counts once in each */
    GArray *kept;    /* the places of those that have it */
} Stem;

typedef struct {
    GHashTable *by_word; /* to NULL for a word that says nothing */
    GHashTable *by_stem;
    guint reading;
    guint texts;
} Lexicon;

static void free_stem(void *stem)
{
    g_array_unref(((Stem *)stem)->kept);
    g_free(stem);
}

static bool says_nothing(const LsWord *word)
{
    g_autoptr(LsTerm) term = ls_term_word(word->text);
    return word->kind == LS_WORD_LONE || word->length < 2 || g_ascii_isdigit(*word->text) ||
           ls_term_is_filler(term);
}

static Stem *stem_of(Lexicon *lexicon, const LsWord *word)
{
    void *stem = NULL;
    if (g_hash_table_lookup_extended(lexicon->by_word, word->text, NULL, &stem))
        return stem;
    LsStem root = ls_stem(ls_stem_language(NULL), word->text);
    if (!says_nothing(word) && !(stem = g_hash_table_lookup(lexicon->by_stem, root.text))) {
        stem = g_memdup2(&(Stem){ .kept = g_array_new(false, false, sizeof(guint)) }, sizeof(Stem));
        g_hash_table_insert(lexicon->by_stem, g_strdup(root.text), stem);
    }
    g_hash_table_insert(lexicon->by_word, g_strdup(word->text), stem);
    return stem;
}

static GPtrArray *stems_of(Lexicon *lexicon, const char *text)
{
    GPtrArray *stems = g_ptr_array_new();
    lexicon->reading++;
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);) {
        Stem *stem = stem_of(lexicon, &word);
        if (stem && stem->last_text != lexicon->reading) {
            stem->last_text = lexicon->reading;
            g_ptr_array_add(stems, stem);
        }
    }
    return stems;
}

/* Returns the stems of each. */
static GPtrArray *learn(Lexicon *lexicon, const GPtrArray *texts, bool are_kept)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < texts->len; i++) {
        GPtrArray *stems = stems_of(lexicon, texts->pdata[i]);
        for (guint j = 0; j < stems->len; j++) {
            Stem *stem = stems->pdata[j];
            stem->texts++;
            if (are_kept)
                g_array_append_val(stem->kept, i);
        }
        g_ptr_array_add(all, stems);
    }
    lexicon->texts += texts->len;
    return all;
}

/* The square of a stem's weight. */
static float rarity(const Lexicon *lexicon, guint texts)
{
    float weight = logf(1 + (float)lexicon->texts / (float)MAX(texts, 2));
    return weight * weight;
}

static float length_of(const Lexicon *lexicon, const GPtrArray *stems)
{
    float sum = 0;
    for (guint i = 0; i < stems->len; i++)
        sum += rarity(lexicon, ((Stem *)stems->pdata[i])->texts);
    return sqrtf(MAX(sum, LEAST_WORDS * rarity(lexicon, 0)));
}

static LsNearness measure(Lexicon *lexicon, const char *text, const float *kept_lengths, guint kept_count)
{
    g_autoptr(GPtrArray) stems = stems_of(lexicon, text);
    g_autofree float *shared = g_new0(float, kept_count);
    for (guint i = 0; i < stems->len; i++) {
        const Stem *stem = stems->pdata[i];
        float weight = rarity(lexicon, stem->texts);
        for (guint j = 0; j < stem->kept->len; j++)
            shared[g_array_index(stem->kept, guint, j)] += weight;
    }
    float length = length_of(lexicon, stems);
    LsNeighbours neighbours = { 0 };
    for (guint i = 0; i < kept_count; i++)
        if (shared[i] > 0)
            ls_neighbours_offer(&neighbours, i, shared[i] / (length * kept_lengths[i]));
    return ls_neighbours_weigh(&neighbours);
}

LsNearness *ls_nearness_by_words(const GPtrArray *texts, const GPtrArray *kept, const GPtrArray *others)
{
    g_autoptr(GHashTable) by_word = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_stem);
    Lexicon lexicon = { by_word, by_stem };
    g_autoptr(GPtrArray) kept_stems = learn(&lexicon, kept, true);
    g_ptr_array_unref(learn(&lexicon, others, false));
    g_autofree float *lengths = g_new(float, kept->len);
    for (guint i = 0; i < kept->len; i++)
        lengths[i] = length_of(&lexicon, kept_stems->pdata[i]);
    LsNearness *found = g_new(LsNearness, texts->len);
    for (guint i = 0; i < texts->len; i++)
        found[i] = measure(&lexicon, texts->pdata[i], lengths, kept->len);
    return found;
}
