/* The cosine of two texts' sets of stems, each weighed by its rarity. */
#include "query/nearness/measures.h"
#include "query/search/term.h"
#include "subjects/words/stem.h"

#include <math.h>
#include <string.h>

/* The length of a text is taken to be at least that of this many rare words, or a title of one word would be
 * as near as can be to whatever has it. */
#define LEAST_WORDS 4

/* Beside a title. Much of a summary is what its site says on every page. */
#define SUMMARY_WEIGHT 0.6F

typedef struct {
    guint texts;     /* how many have it */
    guint last_text; /* so that it counts once in each */
    GArray *kept;    /* a Holder for each kept text that has it */
} Stem;

typedef struct {
    guint place;
    float weight;
} Holder;

typedef struct {
    Stem *stem;
    float weight;
} Use;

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
        stem = g_memdup2(&(Stem){ .kept = g_array_new(false, false, sizeof(Holder)) }, sizeof(Stem));
        g_hash_table_insert(lexicon->by_stem, g_strdup(root.text), stem);
    }
    g_hash_table_insert(lexicon->by_word, g_strdup(word->text), stem);
    return stem;
}

static GArray *uses_in(Lexicon *lexicon, const char *text)
{
    GArray *uses = g_array_new(false, false, sizeof(Use));
    const char *summary = strchrnul(text, '\n');
    lexicon->reading++;
    for (LsWord word = LS_WORDS_OF(text); ls_word_next(&word);) {
        Stem *stem = stem_of(lexicon, &word);
        if (stem && stem->last_text != lexicon->reading) {
            stem->last_text = lexicon->reading;
            const Use use = { stem, word.start < summary ? 1 : SUMMARY_WEIGHT };
            g_array_append_val(uses, use);
        }
    }
    return uses;
}

/* Returns the uses in each. */
static GPtrArray *learn(Lexicon *lexicon, const GPtrArray *texts, bool are_kept)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < texts->len; i++) {
        GArray *uses = uses_in(lexicon, texts->pdata[i]);
        for (guint j = 0; j < uses->len; j++) {
            const Use *use = &g_array_index(uses, Use, j);
            use->stem->texts++;
            if (are_kept)
                g_array_append_vals(use->stem->kept, &(Holder){ i, use->weight }, 1);
        }
        g_ptr_array_add(all, uses);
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

static float length_of(const Lexicon *lexicon, const GArray *uses)
{
    float sum = 0;
    for (guint i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        sum += use->weight * use->weight * rarity(lexicon, use->stem->texts);
    }
    return sqrtf(MAX(sum, LEAST_WORDS * rarity(lexicon, 0)));
}

static LsNearness measure(Lexicon *lexicon, const char *text, const float *kept_lengths, guint kept_count)
{
    g_autoptr(GArray) uses = uses_in(lexicon, text);
    g_autofree float *shared = g_new0(float, kept_count);
    for (guint i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        float weight = use->weight * rarity(lexicon, use->stem->texts);
        for (guint j = 0; j < use->stem->kept->len; j++) {
            const Holder *holder = &g_array_index(use->stem->kept, Holder, j);
            shared[holder->place] += weight * holder->weight;
        }
    }
    float length = length_of(lexicon, uses);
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
    g_autoptr(GPtrArray) kept_uses = learn(&lexicon, kept, true);
    g_ptr_array_unref(learn(&lexicon, others, false));
    g_autofree float *lengths = g_new(float, kept->len);
    for (guint i = 0; i < kept->len; i++)
        lengths[i] = length_of(&lexicon, kept_uses->pdata[i]);
    LsNearness *found = g_new(LsNearness, texts->len);
    for (guint i = 0; i < texts->len; i++)
        found[i] = measure(&lexicon, texts->pdata[i], lengths, kept->len);
    return found;
}
