#include "services/enricher/builtin/summary.h"

#include "services/enricher/plain.h"

#include <math.h>
#include <string.h>

#define FULL_SENTENCES 5
#define FULL_CHARACTERS 650
#define BRIEF_CHARACTERS 280
#define FEWEST_WORDS 7
#define SAID_ALREADY 0.35F /* what a term is still worth once a chosen sentence has it */

typedef struct {
    const LsSentence *sentence;
    float fitness; /* for standing in a summary, whatever it is about */
    bool chosen;
} Option;

static glong characters(const LsSentence *sentence)
{
    return g_utf8_strlen(sentence->start, sentence->end - sentence->start);
}

/* Code, a piece of a quotation and a sentence that trails off are not. */
static bool is_complete(const LsSentence *sentence)
{
    gunichar first = g_utf8_get_char(sentence->start);
    if (!sentence->is_whole || g_unichar_islower(first) ||
        (first < 0x80 && !g_ascii_isalnum((char)first) && first != '"'))
        return false;
    int brackets = 0;
    int quotes = 0;
    for (const char *p = sentence->start; p < sentence->end; p = g_utf8_next_char(p)) {
        if (g_ascii_isalnum(*p) || *p == ' ')
            continue;
        if (strchr("{}|=<>\\\t", *p) || (p[0] == '.' && p[1] == '.') || (p[0] == '/' && p[1] == '/'))
            return false;
        brackets += (*p == '(') - (*p == ')');
        quotes += g_utf8_strchr("\"“”„«»", -1, g_utf8_get_char(p)) != NULL;
    }
    return brackets == 0 && quotes % 2 == 0;
}

static float fitness(const LsProse *prose, const LsSentence *sentence)
{
    glong length = characters(sentence);
    if (length > BRIEF_CHARACTERS * 3 / 2 || !is_complete(sentence))
        return 0;
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    guint capitals = 0;
    guint numbers = 0;
    float fit = 1;
    for (guint i = 0; i < sentence->tokens; i++) {
        capitals += tokens[i].capital;
        numbers += g_ascii_isdigit(*tokens[i].word->text);
        if (tokens[i].word->info.boilerplate && !tokens[i].word->term->in_title)
            fit *= 0.35F;
    }
    if (tokens->word->info.dependent)
        fit *= 0.55F;
    if (sentence->end[-1] == '?' || sentence->end[-1] == '!')
        fit *= sentence->end[-1] == '?' ? 0.45F : 0.75F;
    if (sentence->tokens < FEWEST_WORDS)
        fit *= 0.25F;
    if (capitals * 10 > sentence->tokens * 6 || numbers * 4 > sentence->tokens)
        fit *= 0.4F;
    if (length > BRIEF_CHARACTERS)
        fit *= 0.6F;
    return fit;
}

static GArray *list_options(const LsProse *prose)
{
    GArray *options = g_array_new(false, false, sizeof(Option));
    float earlier = 0;
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        float fit = sentence->zone == LS_ZONE_TEXT ? fitness(prose, sentence) : 0;
        if (fit == 0)
            continue;
        /* Writers say what matters first: on the page, and in a paragraph. */
        float place = (1 + 1.2F / (1 + earlier / 2)) * (sentence->opens_block ? 1.15F : 1);
        Option option = { sentence, fit * place };
        g_array_append_val(options, option);
        earlier += fit;
    }
    return options;
}

static float *weigh_terms(const LsProse *prose)
{
    float *weights = g_new0(float, prose->terms->len);
    for (guint i = 0; i < prose->words->len; i++) {
        const LsWord *word = prose->words->pdata[i];
        if (word->info.class == LS_WORD_STOP)
            continue;
        float weight = logf(0.5F + (float)MAX(word->term->in_text, 1)) + (word->term->in_title ? 1.5F : 0);
        weights[word->term->index] = weight * (word->info.class == LS_WORD_NOUN ? 1 : 0.5F);
    }
    return weights;
}

static float worth(const LsProse *prose, const Option *option, const float *weights)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, option->sentence);
    guint64 seen = 0; /* a term counts once; two that share a bit cost a sentence next to nothing */
    float sum = 0.01F;
    for (guint i = 0; i < option->sentence->tokens; i++) {
        guint index = tokens[i].word->term->index;
        sum += seen >> index % 64 & 1 ? 0 : weights[index];
        seen |= (guint64)(weights[index] > 0) << index % 64;
    }
    return option->fitness * sum / sqrtf((float)option->sentence->tokens + 10);
}

/* The sentence that adds most to those chosen, if it adds at least @least. */
static const LsSentence *choose(const LsProse *prose, GArray *options, float *weights, float *least)
{
    Option *best = NULL;
    float most = *least;
    for (guint i = 0; i < options->len; i++) {
        Option *option = &g_array_index(options, Option, i);
        float value = option->fitness == 0 ? 0 : worth(prose, option, weights);
        if (value > most) {
            most = value;
            best = option;
        }
    }
    if (!best)
        return NULL;
    const LsSentence *sentence = best->sentence;
    best->chosen = true;
    *least = MAX(*least, most / 6);
    for (guint i = 0; i < sentence->tokens; i++)
        weights[ls_sentence_tokens(prose, sentence)[i].word->term->index] *= SAID_ALREADY;
    /* Neither it nor a repeat of it may be chosen again. */
    for (guint i = 0; i < options->len; i++) {
        Option *option = &g_array_index(options, Option, i);
        if (option->sentence->tokens == sentence->tokens &&
            strncmp(option->sentence->start, sentence->start, sentence->end - sentence->start) == 0)
            option->fitness = 0;
    }
    return sentence;
}

static void append_sentence(GString *summary, const LsSentence *sentence)
{
    bool after_unspaced = g_str_has_suffix(summary->str, "。");
    if (summary->len && !after_unspaced)
        g_string_append_c(summary, ' ');
    g_string_append_len(summary, sentence->start, sentence->end - sentence->start);
}

/* Many sites give every page the same description. */
static bool is_about_page(const LsProse *prose, const LsSentence *sentence)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    guint words = 0;
    guint echoed = 0;
    for (guint i = 0; i < sentence->tokens; i++) {
        const LsWord *word = tokens[i].word;
        words += word->info.class != LS_WORD_STOP;
        echoed += word->info.class != LS_WORD_STOP && word->term->in_text;
    }
    return echoed * 10 >= words * 6;
}

/* The whole sentences that the page's description begins with, if they are any good. */
static void append_description(GString *summary, const LsProse *prose)
{
    guint words = 0;
    glong length = 0;
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        if (sentence->zone != LS_ZONE_DESCRIPTION)
            continue;
        length += characters(sentence) + 1;
        if (length > BRIEF_CHARACTERS || fitness(prose, sentence) < 0.2F || !is_about_page(prose, sentence))
            break;
        append_sentence(summary, sentence);
        words += sentence->tokens;
    }
    if (words < FEWEST_WORDS + 3 || g_str_has_suffix(summary->str, "?"))
        g_string_truncate(summary, 0);
}

static void append_opening(GString *summary, const LsProse *prose, LsZone zone)
{
    for (guint i = 0; i < prose->sentences->len && summary->len < FULL_CHARACTERS; i++)
        if (ls_prose_sentence(prose, i)->zone == zone)
            append_sentence(summary, ls_prose_sentence(prose, i));
}

LsSummaries ls_summarise(const LsProse *prose)
{
    g_autoptr(GString) brief = g_string_new(NULL);
    g_autoptr(GString) full = g_string_new(NULL);
    g_autoptr(GArray) options = list_options(prose);
    g_autofree float *weights = weigh_terms(prose);

    append_description(brief, prose);
    float least = 0;
    glong length = 0;
    for (guint i = 0; i < FULL_SENTENCES && length < FULL_CHARACTERS; i++) {
        const LsSentence *sentence = choose(prose, options, weights, &least);
        if (!sentence)
            break;
        if (!brief->len)
            append_sentence(brief, sentence);
        length += characters(sentence);
    }
    for (guint i = 0; i < options->len; i++)
        if (g_array_index(options, Option, i).chosen)
            append_sentence(full, g_array_index(options, Option, i).sentence);

    if (!brief->len)
        append_opening(brief, prose, LS_ZONE_DESCRIPTION);
    if (!brief->len)
        append_opening(brief, prose, LS_ZONE_TEXT);
    return (LsSummaries){ ls_plain_text(brief->str, LS_SUMMARY_SHORT_CHARACTERS),
                          ls_plain_text(full->len > brief->len ? full->str : brief->str,
                                        LS_SUMMARY_LONG_CHARACTERS) };
}
