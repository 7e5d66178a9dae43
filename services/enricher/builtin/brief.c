/* A description that was written for the page is taken at its word. Otherwise the page's sentences compete,
 * first by their words and their place, and then the best few by their meaning. */
#include "services/enricher/builtin/brief.h"

#include "meaning/vector.h"
#include "services/enricher/builtin/candidate.h"
#include "services/enricher/builtin/sentence.h"

#include <math.h>
#include <string.h>

#define FEWEST_WORDS 8
#define SHORT_WORDS 13 /* a sentence of fewer takes the next one along */
#define THREAD_WORDS 30
#define LONGEST_STANDFIRST 230
#define MOST_EMBEDDED 5
#define MEANING_WEIGHT 5.0F /* against the logarithm of a passage's merit */

typedef struct {
    GString *text;
    float merit;
} Passage;

typedef struct {
    const LsProse *prose;
    float *weights;
    float title_weight;
    float most_worth;
    bool is_thread;
    GArray *passages;
} Contest;

/* Of the words that mean something. */
typedef struct {
    guint words;
    guint echoed; /* in the text */
    guint fresh;  /* not in the title */
    float title_weight;
    guint64 seen;
} Tally;

static void tally_words(const Contest *contest, const LsSentence *sentence, Tally *tally)
{
    const LsProseToken *tokens = ls_sentence_tokens(contest->prose, sentence);
    for (guint i = 0; i < sentence->tokens; i++) {
        const LsTerm *term = tokens[i].word->term;
        if (tokens[i].word->info.class == LS_WORD_STOP)
            continue;
        tally->words++;
        tally->echoed += term->in_text > 0;
        tally->fresh += !term->in_title;
        /* The title is read first, so its terms have the lowest indexes. */
        if (term->in_title && term->index < 64 && !(tally->seen >> term->index & 1)) {
            tally->seen |= (guint64)1 << term->index;
            tally->title_weight += contest->weights[term->index];
        }
    }
}

static float title_share(const Contest *contest, const Tally *tally)
{
    return contest->title_weight > 0 ? tally->title_weight / contest->title_weight : 0.5F;
}

/* "Moss is a ...", where the title has moss. */
static bool defines(const LsProse *prose, const LsSentence *sentence)
{
    static const char *const verbs[] = { "is", "are", NULL };
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    for (guint i = 1; i + 1 < MIN(sentence->tokens, 7); i++)
        if (g_strv_contains(verbs, tokens[i].word->text) &&
            (tokens[i + 1].word->info.determiner || g_str_equal(tokens[i + 1].word->text, "one")))
            return tokens[i - 1].word->term->in_title && tokens[i - 1].word->info.class != LS_WORD_STOP;
    return false;
}

static bool is_personal(const LsProse *prose, const LsSentence *sentence)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    for (guint i = 0; i < sentence->tokens; i++)
        if (tokens[i].word->info.personal)
            return true;
    return false;
}

static const LsSentence *next_in_block(const LsProse *prose, guint index)
{
    const LsSentence *next = index + 1 < prose->sentences->len ? ls_prose_sentence(prose, index + 1) : NULL;
    return next && !next->opens_block ? next : NULL;
}

/* A report begins with who did what. */
static bool states_a_fact(const LsProse *prose, const LsSentence *sentence)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    for (guint i = 0; i < sentence->tokens; i++)
        if (tokens[i].word->is_name && tokens[i].word->term->in_title)
            return true;
    return false;
}

/* A thread is about its first post. An article comes to its point somewhere in the introduction, and seldom
 * in the first sentence. */
static float weigh_place(const Contest *contest, const LsSentence *sentence, float earlier)
{
    if (contest->is_thread)
        return 0.2F + 1.3F / (1 + earlier / 2);
    /* The words that tell a hook from the point are known only in English. */
    if (!ls_prose_is_english(contest->prose))
        return (0.45F + 0.9F / (1 + earlier / 2)) * (sentence->opens_block ? 1.15F : 1);
    bool is_lead = earlier < 2 && states_a_fact(contest->prose, sentence);
    return (0.35F + 0.65F / (1 + earlier / 12)) * (is_lead ? 1.5F : 1) * (sentence->opens_block ? 1.1F : 1);
}

static float weigh_manner(const Contest *contest, const LsSentence *sentence, const Tally *tally)
{
    static const char *const hooks[] = { "if",   "whether", "when", "ever", "have",  "last",     "as",
                                         "from", "with",    "you",  "for",  "while", "although", NULL };
    const LsProse *prose = contest->prose;
    if (contest->is_thread)
        return sentence->end[-1] == '?' ? 2 : 1;
    if (ls_sentence_announces(prose, sentence))
        return tally->title_weight > 0 ? 2.6F : 1.6F;
    if (is_personal(prose, sentence))
        return 0.7F;
    if (g_strv_contains(hooks, ls_sentence_tokens(prose, sentence)->word->text))
        return 0.7F;
    return defines(prose, sentence) ? 1.5F : 1;
}

static void enter_sentence(Contest *contest, guint index, float fitness, float earlier)
{
    const LsProse *prose = contest->prose;
    const LsSentence *sentence = ls_prose_sentence(prose, index);
    Passage passage = { g_string_new(NULL) };
    Tally tally = { 0 };
    ls_sentence_append(passage.text, sentence);
    tally_words(contest, sentence, &tally);

    float substance = 0.15F + title_share(contest, &tally) +
                      0.6F * ls_sentence_worth(prose, sentence, contest->weights) / contest->most_worth;
    passage.merit = fitness * substance * weigh_place(contest, sentence, earlier) *
                    weigh_manner(contest, sentence, &tally) * (tally.fresh < 3 ? 0.5F : 1);

    /* A question in a thread takes several sentences to put. */
    guint enough = contest->is_thread ? THREAD_WORDS : SHORT_WORDS;
    for (guint words = sentence->tokens; words < enough; words += sentence->tokens) {
        sentence = next_in_block(prose, index++);
        if (!sentence || ls_sentence_fitness(prose, sentence) < (contest->is_thread ? 0.1F : 0.3F) ||
            (glong)passage.text->len + ls_sentence_characters(sentence) > LS_BRIEF_CHARACTERS)
            break;
        ls_sentence_append(passage.text, sentence);
    }
    g_array_append_val(contest->passages, passage);
}

static void enter_text(Contest *contest)
{
    const LsProse *prose = contest->prose;
    for (guint i = 0; i < prose->sentences->len; i++)
        contest->most_worth =
            MAX(contest->most_worth, ls_sentence_worth(prose, ls_prose_sentence(prose, i), contest->weights));
    float earlier = 0;
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        float fitness = sentence->zone == LS_ZONE_TEXT ? ls_sentence_fitness(prose, sentence) : 0;
        if (fitness > 0)
            enter_sentence(contest, i, fitness, earlier);
        earlier += fitness > 0.1F;
    }
}

/* Many sites make the description of the text's first words, which deserve no more trust for that. */
static bool is_in_text(const LsProse *prose, const LsSentence *wanted)
{
    size_t length = MIN(wanted->end - wanted->start, 40);
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        if (sentence->zone == LS_ZONE_TEXT &&
            memmem(sentence->start, sentence->end - sentence->start, wanted->start, length))
            return true;
    }
    return false;
}

typedef struct {
    GString *text; /* its sentences that are of any use */
    Tally tally;
    guint tokens;
    bool is_excerpt;
    bool is_cut_off;
    bool leans;
} Description;

static Description read_description(const Contest *contest)
{
    static const char *const conjunctions[] = { "and", "but", "or", NULL };
    const LsProse *prose = contest->prose;
    Description description = { g_string_new(NULL) };
    glong length = 0;
    for (guint i = 0; i < prose->sentences->len; i++) {
        LsSentence sentence = *ls_prose_sentence(prose, i);
        if (sentence.zone != LS_ZONE_DESCRIPTION)
            continue;
        length += ls_sentence_characters(&sentence) + 1;
        description.is_excerpt |= sentence.end[-1] == ',' || (sentence.tokens > 4 && !description.tokens &&
                                                              is_in_text(prose, &sentence));
        description.is_cut_off = length > LONGEST_STANDFIRST || !sentence.is_whole ||
                                 (sentence.tokens > 1 && sentence.end[-2] == '.');
        /* One that is short was not cut off, and only lacks its full stop. */
        sentence.is_whole |= !description.is_excerpt && length < (sentence.opens_block ? 200 : 140);
        if (length > LS_BRIEF_CHARACTERS &&
            (description.tokens >= FEWEST_WORDS || length > LS_BRIEF_CHARACTERS * 7 / 5))
            break;
        if (!ls_sentence_may_describe(prose, &sentence))
            continue;
        /* A subtitle that goes on from the title: "And it costs nothing." */
        description.leans |= !description.tokens &&
                             g_strv_contains(conjunctions, ls_sentence_tokens(prose, &sentence)->word->text);
        ls_sentence_append(description.text, &sentence);
        tally_words(contest, &sentence, &description.tally);
        description.tokens += sentence.tokens;
    }
    return description;
}

/* Returns whether it is good enough to end the contest. */
static bool enter_description(Contest *contest)
{
    Description description = read_description(contest);
    const Tally *tally = &description.tally;
    if (description.tokens < FEWEST_WORDS - 2 || tally->fresh < 2) {
        g_string_free(description.text, true);
        return false;
    }
    /* Many sites give every page the same description, or fill in a form. */
    float share = title_share(contest, tally);
    float echo = (float)tally->echoed / (float)tally->words;
    bool is_own = (share >= 0.3F && echo >= 0.4F) || (share > 0.1F && echo >= 0.7F);
    bool is_full = !description.leans && description.tokens >= FEWEST_WORDS && tally->fresh >= 4 &&
                   (contest->is_thread || !g_str_has_suffix(description.text->str, "?"));

    Passage passage = { description.text, (0.2F + share + echo) * (is_full ? 1 : 0.5F) };
    /* A thread's first words put its question; an article's are a hook as often as not, unless someone
     * chose where they end. */
    passage.merit *= !description.is_excerpt  ? 1.7F
                     : contest->is_thread     ? 0.9F
                     : description.is_cut_off ? 0.35F
                                              : 0.8F;
    if (echo < (share > 0 ? 0.3F : 0.55F))
        passage.merit *= 0.4F;

    g_array_append_val(contest->passages, passage);
    return ls_prose_is_english(contest->prose) ? is_full && is_own && !description.is_excerpt
                                               : is_full && echo >= 0.6F;
}

static int compare_passages(const void *one, const void *other)
{
    return ls_best_first(((const Passage *)one)->merit, ((const Passage *)other)->merit);
}

/* The page's vector leans to its opening, hook and all, so the title has an equal say. */
static void weigh_meaning(Contest *contest, const LsSense *sense)
{
    Passage *passages = (Passage *)contest->passages->data;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    while (texts->len < MIN(contest->passages->len, MOST_EMBEDDED) &&
           passages[texts->len].merit > passages->merit * 0.45F)
        g_ptr_array_add(texts, passages[texts->len].text->str);
    guint count = texts->len;
    if (count < 2)
        return;
    g_autoptr(GString) title = g_string_new(NULL);
    for (guint i = 0; ls_prose_sentence(contest->prose, i)->zone == LS_ZONE_TITLE; i++)
        ls_sentence_append(title, ls_prose_sentence(contest->prose, i));
    g_ptr_array_add(texts, title->str);
    g_autoptr(GPtrArray) vectors = ls_sense_embed(sense->embedder, texts, LS_LANE_LIVE);
    if (!vectors)
        return;
    GBytes *aim = title->len ? vectors->pdata[count] : sense->vector;
    for (guint i = 0; i < count; i++) {
        float nearness =
            (ls_vector_cosine(vectors->pdata[i], sense->vector) + ls_vector_cosine(vectors->pdata[i], aim)) /
            2;
        passages[i].merit *= expf(MEANING_WEIGHT * nearness);
    }
    g_array_set_size(contest->passages, count);
    g_array_sort(contest->passages, compare_passages);
}

/* The extractor heads each reply with its author, a middle dot and its date. */
static bool is_thread(const LsProse *prose)
{
    static const char dot[] = " · 20";
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *line = ls_prose_sentence(prose, i);
        if (line->first_token > 30 && line->tokens <= 6 &&
            memmem(line->start, line->end - line->start, dot, strlen(dot)))
            return true;
    }
    return false;
}

static void clear_passage(void *passage)
{
    g_string_free(((Passage *)passage)->text, true);
}

GString *ls_choose_brief(const LsProse *prose, const LsSense *sense)
{
    g_autofree float *weights = ls_weigh_terms(prose);
    g_autoptr(GArray) passages = g_array_new(false, false, sizeof(Passage));
    g_array_set_clear_func(passages, clear_passage);
    Contest contest = { prose, weights, .is_thread = is_thread(prose), .passages = passages };
    for (guint i = 0; i < prose->terms->len; i++)
        contest.title_weight += ((const LsTerm *)prose->terms->pdata[i])->in_title ? weights[i] : 0;

    if (!enter_description(&contest)) {
        enter_text(&contest);
        g_array_sort(passages, compare_passages);
        if (ls_sense_is_at_hand(sense))
            weigh_meaning(&contest, sense);
    }
    return g_string_new(passages->len ? g_array_index(passages, Passage, 0).text->str : "");
}
