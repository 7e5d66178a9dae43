/* Ranking is BM25, over the weighted sum of the fields. */
#include "services/searcher/hits.h"

#include "subjects/words/stem.h"

#include <math.h>
#include <string.h>

#define SATURATION 1.6F
#define LENGTH_EFFECT 0.75F
#define TITLE_BONUS 0.8F
#define FORM_WEIGHT 0.9F
#define COMPLETION_WEIGHT 0.2F /* of a longer word, where the one that was typed is found too */

/* Past this many, FTS5 merges the tokens of a prefix quicker than it finds them one by one. */
#define MOST_COMPLETIONS 200
#define MOST_HITS_FOR_NEIGHBOURS 40000
#define ALL_LANGUAGES G_MAXUINT32

/* By LsField, and then for facets. */
static const float field_weights[LS_FIELDS + 1] = { 1, 1, 1.5F, 2, 3, 2 };

typedef struct {
    LsIndex *index;
    LsHits *hits;
    guint32 *places; /* for each item, one more than its place among the hits */
    bool only_titles;
    guint most_rows;
    /* Of the token that is being walked. */
    float weight;
    guint32 languages; /* a bit for each that an item may be in */
    guint rows;
} Tally;

static Tally begin(LsIndex *index)
{
    LsHits *hits = g_new0(LsHits, 1);
    hits->all = g_new(LsHit, index->items->all->len);
    return (Tally){ index, hits, g_new0(guint32, index->items->all->len), .weight = 1,
                    .languages = ALL_LANGUAGES };
}

static LsHits *finish(Tally *tally)
{
    g_free(tally->places);
    tally->hits->all = g_renew(LsHit, tally->hits->all, tally->hits->count);
    return tally->hits;
}

void ls_hits_free(LsHits *hits)
{
    if (!hits)
        return;
    g_free(hits->all);
    g_free(hits->commonest);
    g_free(hits);
}

static void add_hit(Tally *tally, LsHit hit)
{
    guint32 *place = &tally->places[hit.item];
    if (*place == 0) {
        tally->hits->all[tally->hits->count] = hit;
        *place = ++tally->hits->count;
        return;
    }
    LsHit *known = &tally->hits->all[*place - 1];
    known->frequency += hit.frequency;
    known->in_title |= hit.in_title;
}

static float weigh(const LsItemRow *row, const guint *counts)
{
    if (counts[LS_FIELD_TEXT] > 0)
        return (float)counts[LS_FIELD_TEXT] / (1 - LENGTH_EFFECT + LENGTH_EFFECT * row->length);
    float frequency = 0;
    for (int field = 0; field <= LS_FIELDS; field++)
        frequency += field_weights[field] * (float)counts[field];
    return frequency;
}

static void visit(guint32 number, const guint *counts, void *data)
{
    Tally *tally = data;
    const LsItems *items = tally->index->items;
    const LsItemRow *row = &items->rows[number < items->next_row ? number : 0];
    if (row->item == 0 || !(tally->languages >> row->language & 1) ||
        (tally->only_titles && counts[LS_FIELD_TITLE] == 0))
        return;
    tally->rows++;
    bool in_title = counts && counts[LS_FIELD_TITLE] + counts[LS_FIELD_TAGS] + counts[LS_FIELDS] > 0;
    LsHit hit = { row->item, counts ? weigh(row, counts) * tally->weight : 1,
                  in_title && tally->weight > COMPLETION_WEIGHT };
    if (!row->is_link)
        add_hit(tally, hit);
    hit.item = row->entry;
    if (hit.item != 0)
        add_hit(tally, hit);
}

static void walk_token(Tally *tally, const char *token, float weight, guint32 languages)
{
    tally->weight = weight;
    tally->languages = languages;
    tally->rows = 0;
    ls_postings_walk(tally->index->postings, &token, 1, false, visit, tally);
    if (tally->rows > tally->most_rows && ls_word_may_begin(*token)) {
        tally->most_rows = tally->rows;
        g_free(tally->hits->commonest);
        tally->hits->commonest = g_strdup(token);
    }
}

static void walk_phrase(Tally *tally, const char *const *tokens, guint count, bool prefix, float weight)
{
    tally->weight = weight;
    tally->languages = ALL_LANGUAGES;
    ls_postings_walk(tally->index->postings, tokens, count, prefix, visit, tally);
}

/* The tokens that begin with @start, but for that itself and those in @hidden. */
static void walk_completions(Tally *tally, const char *start, GPtrArray *hidden)
{
    float weight = tally->hits->count > 0 ? COMPLETION_WEIGHT : 1;
    if (strlen(start) == 2 && g_str_is_ascii(start) && ls_word_may_begin(*start)) {
        g_autofree char *mark = g_strconcat(LS_MARK_START, start, NULL);
        walk_token(tally, mark, weight, ALL_LANGUAGES);
        return;
    }
    g_autoptr(GPtrArray) tokens = ls_vocabulary_beginning(tally->index->vocabulary, start);
    if (tokens->len > MOST_COMPLETIONS && hidden->len == 0) {
        walk_phrase(tally, &start, 1, true, weight);
        return;
    }
    for (guint i = 0; i < tokens->len; i++)
        if (!g_str_equal(tokens->pdata[i], start) &&
            !g_ptr_array_find_with_equal_func(hidden, tokens->pdata[i], g_str_equal, NULL))
            walk_token(tally, tokens->pdata[i], weight, ALL_LANGUAGES);
}

/* Adds the other forms that @word has in @language to @forms, which maps each to its languages' bits. */
static void find_forms(const LsVocabulary *vocabulary, const char *word, const char *const *language,
                       GHashTable *forms)
{
    LsStem stem = ls_stem(language, word);
    g_autofree char *core = ls_stem_core(&stem);
    g_autoptr(GPtrArray) candidates = ls_stem_drops_prefixes(language)
                                          ? ls_vocabulary_containing(vocabulary, core)
                                          : ls_vocabulary_beginning(vocabulary, core);
    for (guint i = 0; i < candidates->len; i++) {
        char *form = candidates->pdata[i];
        if (ls_word_may_begin(*form) && !g_str_equal(form, word) && ls_stem_is_of(&stem, language, form)) {
            guint32 languages =
                GPOINTER_TO_UINT(g_hash_table_lookup(forms, form)) | 1U << (language - ls_stem_languages);
            g_hash_table_insert(forms, form, GUINT_TO_POINTER(languages));
        }
    }
}

/* A query does not say what language it is in, so a form counts in the items in whose language it is one. */
static void walk_forms(Tally *tally, const char *word)
{
    g_autoptr(GHashTable) forms = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char *const *language = ls_stem_languages; *language; language++)
        if (tally->index->items->languages >> (language - ls_stem_languages) & 1)
            find_forms(tally->index->vocabulary, word, language, forms);
    GHashTableIter each;
    g_hash_table_iter_init(&each, forms);
    for (void *form, *languages; g_hash_table_iter_next(&each, &form, &languages);)
        walk_token(tally, form, FORM_WEIGHT, GPOINTER_TO_UINT(languages));
}

LsHits *ls_hits_of_leaf(LsIndex *index, const LsTerm *leaf)
{
    Tally tally = begin(index);
    const char *const *words = (const char *const *)leaf->words->pdata;
    tally.only_titles = leaf->titles_only;
    if (leaf->words->len > 1)
        walk_phrase(&tally, words, leaf->words->len, leaf->prefix, 1);
    if (leaf->words->len == 1) {
        walk_token(&tally, words[0], 1, ALL_LANGUAGES);
        if (leaf->stems)
            walk_forms(&tally, words[0]);
        if (leaf->prefix)
            walk_completions(&tally, words[0], leaf->hidden);
    }
    for (guint i = 0; i < leaf->facets->len; i++)
        walk_token(&tally, leaf->facets->pdata[i], 1, ALL_LANGUAGES);
    if (leaf->facet_start) {
        walk_token(&tally, leaf->facet_start, 1, ALL_LANGUAGES);
        walk_completions(&tally, leaf->facet_start, leaf->hidden);
    }
    return finish(&tally);
}

LsHits *ls_hits_of_tokens(LsIndex *index, const GPtrArray *tokens)
{
    Tally tally = begin(index);
    for (guint i = 0; i < tokens->len; i++)
        walk_token(&tally, tokens->pdata[i], 1, ALL_LANGUAGES);
    return finish(&tally);
}

LsHits *ls_hits_of_neighbours(LsIndex *index, const LsHits *left, const LsHits *right)
{
    if (!left->commonest || !right->commonest || g_str_equal(left->commonest, right->commonest) ||
        left->count + right->count > MOST_HITS_FOR_NEIGHBOURS)
        return NULL;
    Tally tally = begin(index);
    ls_postings_walk_near(index->postings, left->commonest, right->commonest, visit, &tally);
    return finish(&tally);
}

float ls_hits_rarity(const LsIndex *index, guint count)
{
    float others = MAX((float)index->items->units - (float)count, 0);
    return logf(1 + (others + 0.5F) / ((float)count + 0.5F));
}

float ls_hit_score(const LsHit *hit)
{
    return hit->frequency * (SATURATION + 1) / (hit->frequency + SATURATION) +
           (hit->in_title ? TITLE_BONUS : 0);
}
