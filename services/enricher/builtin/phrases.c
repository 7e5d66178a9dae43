/* Key phrases: the noun phrases that a page dwells on, weighed by how rare their words are elsewhere. */
#include "services/enricher/builtin/candidate.h"

#include "meaning/vector.h"

#include <math.h>
#include <string.h>

#define PHRASE_WORDS 3
#define MOST_PHRASES 60
#define MOST_EMBEDDED 3
#define LEAST_EMBEDDED_SCORE 0.6F
#define LEAST_NEARNESS 0.36F
#define LEAST_WORD_NEARNESS 0.48F
#define SURE_NEARNESS 0.7F
#define SHORT_PAGE_TOKENS 60 /* too few for anything to be said twice */

typedef struct Phrase Phrase;
struct Phrase {
    const LsProseToken *first; /* of the use whose spelling the tag takes */
    guint length;
    guint count;
    float weight;
    float borrowed; /* the most of that weight that one longer phrase accounts for */
    float score;
    guint alone; /* uses in the text's sentences that are no part of a longer name or compound */
    bool in_title;
    bool is_declared;
    Phrase *next; /* in its bucket */
};

typedef struct {
    const LsProse *prose;
    Phrase *phrases;
    guint count;
    Phrase **buckets;      /* as many as there are tokens */
    bool head_comes_first; /* "énergie solaire" */
} Tally;

static Phrase **bucket_of(const Tally *tally, const LsProseToken *first, guint length)
{
    guint hash = 0;
    for (guint i = 0; i < length; i++)
        hash = hash * 65599 + first[i].word->term->index;
    return &tally->buckets[hash % tally->prose->tokens->len];
}

static Phrase *find(const Tally *tally, const LsProseToken *first, guint length)
{
    for (Phrase *phrase = *bucket_of(tally, first, length); phrase; phrase = phrase->next) {
        guint same = 0;
        while (same < MIN(length, phrase->length) && phrase->first[same].word->term == first[same].word->term)
            same++;
        if (same == length && phrase->length == length)
            return phrase;
    }
    return NULL;
}

/* The commoner, but rather not one with a case ending. */
static bool is_better_form(const LsWord *word, const LsWord *other)
{
    guint count = word->count * (g_str_equal(word->text, word->term->stem) ? 2 : 1);
    return word != other && count > other->count * (g_str_equal(other->text, other->term->stem) ? 2 : 1);
}

static bool may_be_in_phrase(const LsWord *word)
{
    return word->info.class >= LS_WORD_MODIFIER || (word->is_name && word->info.class == LS_WORD_OTHER);
}

static bool stands_alone(const Tally *tally, const LsProseToken *first, guint length,
                         const LsSentence *sentence)
{
    const LsProseToken *end = ls_sentence_tokens(tally->prose, sentence) + sentence->tokens;
    const LsProseToken *next = first + length;
    bool is_preceded = first->continues && may_be_in_phrase(first[-1].word) &&
                       (first[-1].word->term->in_title || (first[-1].word->is_name && first->word->is_name));
    bool is_followed =
        next < end && next->continues &&
        (next[-1].word->is_name ? next->word->is_name
                                : next->word->is_name || next->word->info.class == LS_WORD_NOUN);
    /* Code and labels have no full stop, but neither have the lines of a catalogue. */
    bool is_prose = sentence->is_whole || first->word->term->in_title;
    return is_prose && sentence->zone == LS_ZONE_TEXT && !is_preceded && !is_followed;
}

static void count_use(Tally *tally, const LsProseToken *first, guint length, const LsSentence *sentence)
{
    Phrase *phrase = find(tally, first, length);
    if (!phrase) {
        Phrase **bucket = bucket_of(tally, first, length);
        phrase = &tally->phrases[tally->count++];
        *phrase = (Phrase){ first, length, .next = *bucket };
        *bucket = phrase;
    }
    if (is_better_form(first[length - 1].word, phrase->first[length - 1].word))
        phrase->first = first;
    bool in_title = sentence->zone == LS_ZONE_TITLE;
    phrase->weight += in_title && phrase->in_title ? 0 : ls_sentence_weight(sentence);
    phrase->count += sentence->zone != LS_ZONE_DESCRIPTION && sentence->zone != LS_ZONE_KEYWORDS; /* echoes */
    phrase->alone += stands_alone(tally, first, length, sentence);
    phrase->in_title |= in_title;
    phrase->is_declared |= sentence->zone == LS_ZONE_KEYWORDS;
}

static bool is_noun_phrase(const Tally *tally, const LsProseToken *first, guint length)
{
    const LsWord *head = first[tally->head_comes_first ? 0 : length - 1].word;
    if (length > 1 && first[0].word->term == first[length - 1].word->term)
        return false;
    for (guint i = 0; i + 1 < length && !tally->head_comes_first; i++)
        if (first[i].word->info.class != LS_WORD_NOUN && !first[i].word->is_name &&
            g_str_has_suffix(first[i].word->text, "s") && !g_str_has_suffix(first[i].word->text, "ss"))
            return false; /* a verb, as in "supports growth" */
    if (head->is_name && head->info.class != LS_WORD_MODIFIER)
        return true;
    return head->info.class >= (length > 1 ? LS_WORD_VAGUE : LS_WORD_VERBAL);
}

static void count_sentence(Tally *tally, const LsSentence *sentence)
{
    const LsProseToken *tokens = ls_sentence_tokens(tally->prose, sentence);
    for (guint start = 0; start < sentence->tokens; start++) {
        for (guint length = 1; length <= PHRASE_WORDS && start + length <= sentence->tokens; length++) {
            const LsProseToken *last = &tokens[start + length - 1];
            if (!may_be_in_phrase(last->word) || (length > 1 && !last->continues))
                break;
            if (is_noun_phrase(tally, &tokens[start], length))
                count_use(tally, &tokens[start], length, sentence);
        }
    }
}

/* "Francisco" is no tag where nearly every use is in "San Francisco". */
static void mark_parts(const Tally *tally, const Phrase *whole)
{
    for (guint length = 1; length < whole->length; length++) {
        for (guint start = 0; start + length <= whole->length; start++) {
            Phrase *part = find(tally, whole->first + start, length);
            if (part)
                part->borrowed = MAX(part->borrowed, whole->weight);
        }
    }
}

static bool is_name(const Phrase *phrase)
{
    for (guint i = 0; i < phrase->length; i++)
        if (!phrase->first[i].word->is_name)
            return false;
    return true;
}

static float rarity(const LsWord *word)
{
    if (word->info.class == LS_WORD_VAGUE)
        return 0.1F;
    if (word->is_name && word->info.class != LS_WORD_OTHER)
        return 1 - (float)word->info.commonness / (3 * LS_MOST_COMMON);
    return (word->info.class == LS_WORD_NOUN ? 1 : 0.5F) *
           (1 - (float)word->info.commonness / (LS_MOST_COMMON + 3));
}

static float rarest_word(const Phrase *phrase)
{
    float rarest = 0;
    for (guint i = 0; i < phrase->length; i++)
        rarest = MAX(rarest, rarity(phrase->first[i].word));
    return rarest;
}

static float score(const Phrase *phrase)
{
    static const float by_length[PHRASE_WORDS] = { 1, 1.7F, 1.3F };
    float share = phrase->borrowed / phrase->weight;
    float weight = phrase->weight * (share > 0.7F ? 0.15F : 1 - share / 2);
    float rarest = rarest_word(phrase);
    if (phrase->length > 1)
        rarest = 0.25F + 0.75F * rarest;
    float length_factor = is_name(phrase) && phrase->length > 1 ? 1.5F : by_length[phrase->length - 1];
    if (phrase->length > 1 && !is_name(phrase) &&
        phrase->first[phrase->length - 1].word->info.class == LS_WORD_VAGUE)
        length_factor *= 0.7F; /* "insurance companies" says little more than "insurance" */
    return sqrtf(weight) * rarest * length_factor * (phrase->in_title ? 1.4F : 1);
}

static char *spell(const Phrase *phrase)
{
    GString *name = g_string_new(phrase->first->word->text);
    for (guint i = 1; i < phrase->length; i++) {
        const LsWord *word = phrase->first[i].word;
        if (!word->is_unspaced || !phrase->first[i - 1].word->is_unspaced)
            g_string_append_c(name, '-');
        g_string_append(name, word->text);
    }
    return g_string_free(name, false);
}

static bool is_credit(const Phrase *phrase, const char *credits)
{
    for (guint i = 0; i < phrase->length; i++)
        if (!strstr(credits, phrase->first[i].word->text))
            return false;
    return true;
}

/* Without the model to vouch for it, a lone word has to be a rare one. */
static guint most_commonness(const Phrase *phrase, const LsSense *sense)
{
    return phrase->length > 1 ? 3 : ls_sense_is_at_hand(sense) ? 2 : 0;
}

static bool is_coinable(const Tally *tally, const Phrase *phrase, const char *credits, const LsSense *sense)
{
    /* A project's own site is about it. */
    bool is_own_topic = phrase->length == 1 && phrase->in_title && phrase->alone >= 5;
    if (!is_own_topic && is_credit(phrase, credits) &&
        (phrase->first->word->is_name || !phrase->first->word->lowers))
        return false;
    if (phrase->length == 1 && phrase->first->word->info.class != LS_WORD_NOUN && !is_name(phrase))
        return false;
    if (tally->prose->text_tokens < SHORT_PAGE_TOKENS)
        return phrase->length == 1 || phrase->count > 1;
    if (!ls_prose_is_english(tally->prose))
        return phrase->count >= (phrase->in_title ? 2 : 3);
    const LsWord *head = phrase->first[phrase->length - 1].word;
    if (!is_name(phrase) &&
        (head->info.class == LS_WORD_VAGUE || head->info.commonness > most_commonness(phrase, sense)))
        return false;
    if (phrase->borrowed > 0.7F * phrase->weight)
        return false;
    if (phrase->length == 1 && !is_name(phrase) && !phrase->in_title && !phrase->is_declared)
        return false;
    return phrase->in_title ? phrase->alone >= 2 : phrase->alone >= (phrase->is_declared ? 3 : 8);
}

static int compare_phrases(const void *one, const void *other)
{
    return ls_best_first((*(const Phrase *const *)one)->score, (*(const Phrase *const *)other)->score);
}

static GPtrArray *rank(const Tally *tally)
{
    for (guint i = 0; i < tally->count; i++)
        if (tally->phrases[i].count > 1)
            mark_parts(tally, &tally->phrases[i]);

    GPtrArray *ranked = g_ptr_array_new();
    bool is_short = tally->prose->text_tokens < SHORT_PAGE_TOKENS;
    for (guint i = 0; i < tally->count; i++) {
        Phrase *phrase = &tally->phrases[i];
        if (phrase->count < 2 && !phrase->in_title && !is_short)
            continue;
        phrase->score = score(phrase) * (phrase->length > 1 && phrase->count < 2 ? 0.4F : 1);
        g_ptr_array_add(ranked, phrase);
    }
    g_ptr_array_sort(ranked, compare_phrases);
    return ranked;
}

/* Only the phrases whose meaning is near the page's stay coinable. */
static void check_meaning(const LsSense *sense, LsCandidate *phrases, guint count)
{
    g_autoptr(GPtrArray) checked = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) {
        phrases[i].is_coinable &= checked->len < MOST_EMBEDDED && phrases[i].score >= LEAST_EMBEDDED_SCORE;
        if (!phrases[i].is_coinable)
            continue;
        g_ptr_array_add(checked, &phrases[i]);
        g_ptr_array_add(texts, g_strdelimit(g_strdup(phrases[i].name), "-", ' '));
    }
    g_autoptr(GPtrArray) vectors = ls_sense_embed(sense->embedder, texts, LS_LANE_LIVE);
    for (guint i = 0; vectors && i < vectors->len; i++) {
        LsCandidate *phrase = checked->pdata[i];
        float nearness = ls_vector_cosine(sense->vector, vectors->pdata[i]);
        bool is_plain_word = (!phrase->is_name || strlen(phrase->name) <= 3) && !strchr(phrase->name, '-');
        phrase->is_coinable = nearness >= (is_plain_word ? LEAST_WORD_NEARNESS : LEAST_NEARNESS);
        phrase->score *= MIN(1, (nearness + SURE_NEARNESS) / (2 * SURE_NEARNESS));
    }
}

void ls_find_phrases(const LsProse *prose, const LsPageFacts *page, const LsSense *sense, GArray *candidates)
{
    g_autofree Phrase *phrases = g_new(Phrase, (size_t)prose->tokens->len * PHRASE_WORDS);
    g_autofree Phrase **buckets = g_new0(Phrase *, prose->tokens->len);
    Tally tally = { prose, phrases, 0, buckets, strstr("fr es it pt ca ro", ls_prose_word_lists(prose)) };
    for (guint i = 0; i < prose->sentences->len; i++)
        if (ls_prose_sentence(prose, i)->zone != LS_ZONE_SITE)
            count_sentence(&tally, ls_prose_sentence(prose, i));

    /* Who wrote a page, and where, is stored apart and is not what the page is about. */
    g_autofree char *names = g_strconcat(page->author, " ", page->site_name, NULL);
    g_autofree char *credits = g_utf8_strdown(names, -1);
    g_autoptr(GPtrArray) ranked = rank(&tally);
    guint first = candidates->len;
    for (guint i = 0; i < MIN(ranked->len, MOST_PHRASES); i++) {
        const Phrase *phrase = ranked->pdata[i];
        LsCandidate candidate = { .name = spell(phrase),
                                  .score = phrase->score / ((const Phrase *)ranked->pdata[0])->score,
                                  .is_coinable = is_coinable(&tally, phrase, credits, sense),
                                  .is_name = is_name(phrase),
                                  .is_in_title = phrase->in_title };
        g_array_append_val(candidates, candidate);
    }
    if (ls_sense_is_at_hand(sense) && ranked->len)
        check_meaning(sense, &g_array_index(candidates, LsCandidate, first), candidates->len - first);
}
