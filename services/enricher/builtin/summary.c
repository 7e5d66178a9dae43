#include "services/enricher/builtin/summary.h"

#include "services/enricher/builtin/brief.h"
#include "services/enricher/builtin/sentence.h"
#include "services/enricher/plain.h"

#include <string.h>

#define FULL_SENTENCES 5
#define FULL_CHARACTERS 650
#define SAID_ALREADY 0.35F /* what a term is still worth once a chosen sentence has it */

typedef struct {
    const LsSentence *sentence;
    float fitness; /* for standing in a summary, whatever it is about */
    bool chosen;
} Option;

static GArray *list_options(const LsProse *prose)
{
    GArray *options = g_array_new(false, false, sizeof(Option));
    float earlier = 0;
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *sentence = ls_prose_sentence(prose, i);
        float fit = sentence->zone == LS_ZONE_TEXT ? ls_sentence_fitness(prose, sentence) : 0;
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

/* The sentence that adds most to those chosen, if it adds at least @least. */
static const LsSentence *choose(const LsProse *prose, GArray *options, float *weights, float *least)
{
    Option *best = NULL;
    float most = *least;
    for (guint i = 0; i < options->len; i++) {
        Option *option = &g_array_index(options, Option, i);
        float value =
            option->fitness == 0 ? 0 : option->fitness * ls_sentence_worth(prose, option->sentence, weights);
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

static void append_opening(GString *summary, const LsProse *prose, LsZone zone)
{
    for (guint i = 0; i < prose->sentences->len && summary->len < FULL_CHARACTERS; i++)
        if (ls_prose_sentence(prose, i)->zone == zone)
            ls_sentence_append(summary, ls_prose_sentence(prose, i));
}

/* The entries of a catalogue, without its prices and buttons. */
static void append_entries(GString *summary, const LsProse *prose)
{
    for (guint i = 0; i < prose->sentences->len; i++) {
        const LsSentence *line = ls_prose_sentence(prose, i);
        if (line->zone != LS_ZONE_TEXT || line->tokens < 3 ||
            !g_unichar_isalpha(g_utf8_get_char(line->start)))
            continue;
        if (summary->len + (line->end - line->start) > LS_BRIEF_CHARACTERS)
            return;
        g_string_append(summary, summary->len ? ";" : "");
        ls_sentence_append(summary, line);
    }
}

LsSummaries ls_summarise(const LsProse *prose, const LsSense *sense)
{
    g_autoptr(GString) brief = ls_choose_brief(prose, sense);
    g_autoptr(GString) full = g_string_new(NULL);
    g_autoptr(GArray) options = list_options(prose);
    g_autofree float *weights = ls_weigh_terms(prose);

    float least = 0;
    glong length = 0;
    for (guint i = 0; i < FULL_SENTENCES && length < FULL_CHARACTERS; i++) {
        const LsSentence *sentence = choose(prose, options, weights, &least);
        if (!sentence)
            break;
        length += ls_sentence_characters(sentence);
    }
    for (guint i = 0; i < options->len; i++)
        if (g_array_index(options, Option, i).chosen)
            ls_sentence_append(full, g_array_index(options, Option, i).sentence);

    if (!brief->len)
        append_opening(brief, prose, LS_ZONE_DESCRIPTION);
    if (!brief->len)
        append_entries(brief, prose);
    if (!brief->len)
        append_opening(brief, prose, LS_ZONE_TEXT);
    return (LsSummaries){ ls_plain_text(brief->str, LS_SUMMARY_SHORT_CHARACTERS),
                          ls_plain_text(full->len > brief->len ? full->str : brief->str,
                                        LS_SUMMARY_LONG_CHARACTERS) };
}
