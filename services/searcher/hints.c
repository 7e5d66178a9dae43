#include "services/searcher/hints.h"

#include "subjects/words/scan.h"

#include <string.h>

#define CORRECTION_WEIGHT 0.8F
#define PIECE_WEIGHT 0.4F
#define SHORTEST_TYPO 4
#define SHORTEST_DOUBLE_TYPO 8
#define SHORTEST_PIECE 3
#define SHORTEST_INNER_PIECE 5
#define MOST_CANDIDATES 40
#define FEW_WORDS 3
#define FEW_HITS 6
#define MANY_HITS 2000
#define MUCH_COMMONER 8

/* Among fewer tokens a word is often just missing, and seldom near another by chance. */
#define LARGE_VOCABULARY 20000

typedef struct {
    LsMatcher *matcher;
    LsEmbedder *embedder;
    LsHints hints;
    GPtrArray *made; /* leaves, which the matcher knows by their addresses */
    const LsHits *previous;
    float rarity; /* of all the words so far */
    bool has_few_words;
    guint words;
    guint known_words;    /* as they were typed, to the library or the model */
    guint baffling_words; /* neither known nor near one that is */
    guint everyday_words;
} Weigher;

static const LsTerm *make_leaf(Weigher *weigher, const char *word, bool prefix)
{
    LsTerm *leaf = ls_term_word(word);
    leaf->prefix = prefix;
    g_ptr_array_add(weigher->made, leaf);
    return leaf;
}

static int compare_lengths(const void *left, const void *right)
{
    return (int)strlen(*(char *const *)left) - (int)strlen(*(char *const *)right);
}

static GPtrArray *keep_shortest(GPtrArray *words)
{
    g_ptr_array_sort(words, compare_lengths);
    g_ptr_array_set_size(words, (int)MIN(words->len, MOST_CANDIDATES));
    return words;
}

/* The words that @piece is part of: "postgresql" for "sql". */
static GPtrArray *find_wholes(const LsVocabulary *vocabulary, const char *piece)
{
    GPtrArray *wholes = g_ptr_array_new();
    glong letters = g_utf8_strlen(piece, -1);
    g_autoptr(GPtrArray) found =
        letters >= SHORTEST_PIECE ? ls_vocabulary_containing(vocabulary, piece) : NULL;
    for (guint i = 0; found && i < found->len; i++) {
        char *word = found->pdata[i];
        if (ls_word_may_begin(*word) && strlen(word) > strlen(piece) + 1 &&
            (letters >= SHORTEST_INNER_PIECE || g_str_has_suffix(word, piece) ||
             g_str_has_prefix(word, piece)))
            g_ptr_array_add(wholes, word);
    }
    return keep_shortest(wholes);
}

/* Of the nearest words, the one that most things have, if that is more than @to_beat; or NULL. */
static const char *correct(LsIndex *index, const char *word, guint to_beat)
{
    glong letters = g_utf8_strlen(word, -1);
    guint most_edits = (letters >= SHORTEST_TYPO) + (letters >= SHORTEST_DOUBLE_TYPO && to_beat == 0);
    const char *best = NULL;
    for (guint edits = 1; edits <= most_edits && !best && !strpbrk(word, "0123456789"); edits++) {
        g_autoptr(GPtrArray) near = keep_shortest(ls_vocabulary_near(index->vocabulary, word, edits));
        for (guint i = 0; i < near->len; i++) {
            g_autoptr(GPtrArray) one = g_ptr_array_new();
            g_ptr_array_add(one, near->pdata[i]);
            g_autoptr(LsHits) hits = ls_hits_of_tokens(index, one);
            if (hits->count > to_beat) {
                best = near->pdata[i];
                to_beat = hits->count;
            }
        }
    }
    return best;
}

static void cover(Weigher *weigher, const LsHits *hits, bool *covered, float rarity)
{
    for (guint i = 0; hits && i < hits->count; i++) {
        guint32 item = hits->all[i].item;
        weigher->hints.coverage[item] += covered[item] ? 0 : rarity;
        covered[item] = true;
    }
}

static LsHits *find_as_piece(Weigher *weigher, const char *word)
{
    LsIndex *index = weigher->matcher->index;
    g_autoptr(GPtrArray) wholes = find_wholes(index->vocabulary, word);
    for (guint i = 0; i < wholes->len; i++)
        json_array_append_new(weigher->hints.also_sought, json_string(wholes->pdata[i]));
    return ls_hits_of_tokens(index, wholes);
}

/* The web has most typos somewhere, so a word that few things have may be one too. */
static const char *find_meant(const Weigher *weigher, const char *word, guint count, guint piece_count)
{
    bool is_suspect = count == 0 ? piece_count == 0 : count <= FEW_HITS;
    return is_suspect ? correct(weigher->matcher->index, word, count * MUCH_COMMONER) : NULL;
}

/* Returns what was searched for instead, or NULL. */
static const char *weigh_word(Weigher *weigher, const LsTerm *leaf)
{
    LsMatcher *matcher = weigher->matcher;
    const char *word = leaf->words->pdata[0];
    const LsHits *hits = ls_matcher_hits(matcher, leaf);
    guint count = hits->count;
    bool is_hint = leaf->is_plain && leaf->stems;
    g_autoptr(LsHits) pieces = is_hint && (count == 0 || (weigher->has_few_words && count < MANY_HITS))
                                   ? find_as_piece(weigher, word)
                                   : NULL;
    guint piece_count = pieces ? pieces->count : 0;
    bool is_real = weigher->embedder && ls_embedder_knows(weigher->embedder, word);
    const char *meant = is_hint && !is_real ? find_meant(weigher, word, count, piece_count) : NULL;
    const LsHits *meant_hits = meant ? ls_matcher_hits(matcher, make_leaf(weigher, meant, false)) : NULL;
    bool replaces = meant && count == 0;
    if (meant) {
        ls_matcher_score(matcher, meant_hits, CORRECTION_WEIGHT);
        json_array_append_new(weigher->hints.also_sought, json_string(meant));
    }
    if (replaces)
        json_object_set_new(weigher->hints.corrections, word, json_string(meant));

    ls_matcher_score(matcher, hits, 1);
    hits = replaces ? meant_hits : hits;
    float rarity = ls_hits_rarity(matcher->index, hits->count > 0 ? hits->count : piece_count);
    if (pieces)
        ls_matcher_score(matcher, pieces,
                         PIECE_WEIGHT * MIN(1, rarity / ls_hits_rarity(matcher->index, piece_count)));
    if (weigher->previous)
        ls_matcher_score_neighbours(matcher, weigher->previous, hits);
    weigher->previous = hits;

    g_autofree bool *covered = g_new0(bool, matcher->count);
    cover(weigher, hits, covered, rarity);
    cover(weigher, meant_hits, covered, rarity);
    cover(weigher, pieces, covered, rarity);
    weigher->rarity += rarity;
    weigher->known_words += is_real || count + piece_count > 0;
    weigher->baffling_words += !is_real && !meant && count + piece_count == 0;
    weigher->everyday_words += is_real || hits->count > 1;
    weigher->words++;
    return replaces ? meant : NULL;
}

/* Words that were typed as one, such as "north-wall", also count one by one. */
static void weigh_leaf(Weigher *weigher, const LsTerm *leaf, bool skips_fillers)
{
    const char *correction = skips_fillers && ls_term_is_filler(leaf) ? NULL : weigh_word(weigher, leaf);
    for (guint i = 0; leaf->is_plain && leaf->words->len > 1 && i < leaf->words->len; i++) {
        const LsTerm *part =
            make_leaf(weigher, leaf->words->pdata[i], leaf->prefix && i + 1 == leaf->words->len);
        if (ls_term_is_filler(part))
            continue;
        weigh_word(weigher, part);
        json_array_append_new(weigher->hints.also_sought, json_string(leaf->words->pdata[i]));
    }
    GString *text = weigher->hints.text;
    g_string_append(g_string_append(text, text->len > 0 ? " " : ""), correction ? correction : leaf->typed);
    if (leaf->is_plain)
        g_hash_table_add(weigher->hints.leaves, (LsTerm *)leaf);
}

LsHints ls_hints_weigh(LsMatcher *matcher, LsEmbedder *embedder, const LsTerm *term)
{
    g_autoptr(GPtrArray) sought = ls_term_sought(term);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func((GDestroyNotify)ls_term_free);
    guint words = 0;
    for (guint i = 0; i < sought->len; i++)
        words += !ls_term_is_filler(sought->pdata[i]);
    Weigher weigher = {
        matcher,
        embedder,
        { g_hash_table_new(NULL, NULL), g_string_new(NULL), json_object(), json_array(),
          g_new0(float, matcher->count) },
        made,
        .has_few_words = words <= FEW_WORDS,
    };
    for (guint i = 0; i < sought->len; i++)
        weigh_leaf(&weigher, sought->pdata[i], words > 0);
    for (guint32 i = 0; i < matcher->count; i++)
        weigher.hints.coverage[i] = weigher.rarity > 0 ? weigher.hints.coverage[i] / weigher.rarity : 1;
    weigher.hints.is_nonsense = weigher.baffling_words > 0 && weigher.known_words == 0 &&
                                ls_vocabulary_size(matcher->index->vocabulary) >= LARGE_VOCABULARY;
    bool can_tell = embedder && ls_embedder_has_vocabulary(embedder);
    weigher.hints.is_nonsense &= !embedder || can_tell;
    weigher.hints.has_meaning =
        weigher.words > 0 && (!can_tell || 2 * weigher.everyday_words >= weigher.words);
    for (guint i = 0; i < made->len; i++)
        g_hash_table_remove(matcher->hits, made->pdata[i]);
    return weigher.hints;
}

void ls_hints_clear(LsHints *hints)
{
    g_hash_table_unref(hints->leaves);
    g_string_free(hints->text, TRUE);
    json_decref(hints->corrections);
    json_decref(hints->also_sought);
    g_free(hints->coverage);
}
