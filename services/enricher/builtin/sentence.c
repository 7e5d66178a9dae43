#include "services/enricher/builtin/sentence.h"

#include <math.h>
#include <string.h>

#define FEWEST_WORDS 7

glong ls_sentence_characters(const LsSentence *sentence)
{
    glong count = 0;
    for (const char *p = sentence->start; p < sentence->end; p++)
        count += (*p & 0xC0) != 0x80;
    return count;
}

/* Code, a piece of a quotation and a sentence that trails off are not. */
static bool is_complete(const LsSentence *sentence)
{
    gunichar first = g_utf8_get_char(sentence->start);
    if (!sentence->is_whole || (first < 0x80 && !g_ascii_isalnum((char)first) && first != '"'))
        return false;
    int brackets = 0;
    int quotes = 0;
    for (const char *p = sentence->start; p < sentence->end; p = g_utf8_next_char(p)) {
        if (g_ascii_isalnum(*p) || *p == ' ')
            continue;
        if (strchr("{}|=\\\t", *p) || (p[0] == '.' && p[1] == '.') ||
            ((p[0] == '/' || p[0] == '<') && p[1] == '/') || g_str_has_prefix(p, "…"))
            return false;
        brackets += (*p == '(') - (*p == ')');
        quotes += g_utf8_strchr("\"“”„«»", -1, g_utf8_get_char(p)) != NULL;
    }
    return brackets == 0 && quotes % 2 == 0;
}

static bool is_quotation(const LsSentence *sentence)
{
    return g_utf8_strchr("\"“”„«", -1, g_utf8_get_char(sentence->start)) != NULL;
}

/* "However, ...", "The plan also ..." */
static bool points_back(const LsProseToken *tokens, guint count)
{
    for (guint i = 0; i < MIN(count, 7); i++)
        if (tokens[i].word->info.backward && !(i + 2 < count && tokens[i + 1].word->info.genre))
            return true;
    return false;
}

/* It is asked of every token, and the first letter nearly always tells. */
static bool is_among(const LsProseToken *token, const char *const *words)
{
    for (const char *text = token->word->text; *words; words++)
        if (**words == *text && g_str_equal(*words, text))
            return true;
    return false;
}

static bool announces_at(const LsProseToken *token, guint index)
{
    static const char *const pointers[] = { "this", "these", "our", "following", NULL };
    static const char *const writers[] = { "we", "we'll", "i'll", "let", NULL };
    static const char *const verbs[] = { "propose", "introduce", "present", "explore", "compare",
                                         "explain", "cover",     "discuss", "show",    "share",
                                         "tested",  "dive",      "walk",    "break",   "examine",
                                         "rounded", "compiled",  "asked",   NULL };
    if (is_among(token, writers))
        return is_among(token + 1, verbs);
    /* Later in a sentence, "in this post" is an aside, unless it is what the sentence goes on about. */
    bool is_subject = index <= 2 || !token->continues;
    return is_subject && is_among(token, pointers) &&
           (token[1].word->info.genre || token[2].word->info.genre);
}

bool ls_sentence_announces(const LsProse *prose, const LsSentence *sentence)
{
    static const char *const openers[] = { "learn", "discover", "here", NULL };
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    guint titled = 0;
    for (guint i = 0; i < sentence->tokens; i++) {
        if (i + 2 < sentence->tokens && announces_at(&tokens[i], i))
            return true;
        titled += tokens[i].word->term->in_title && tokens[i].word->info.class != LS_WORD_STOP;
    }
    return titled >= 2 && is_among(tokens, openers);
}

float ls_sentence_fitness(const LsProse *prose, const LsSentence *sentence)
{
    glong length = ls_sentence_characters(sentence);
    if (length > LS_BRIEF_CHARACTERS * 3 / 2 || sentence->tokens < 3 || !is_complete(sentence))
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
    bool announces = ls_sentence_announces(prose, sentence);
    if (points_back(tokens, sentence->tokens) || (!announces && tokens->word->info.dependent))
        fit *= 0.4F;
    if (g_ascii_isdigit(*sentence->start) || g_unichar_islower(g_utf8_get_char(sentence->start)) ||
        is_quotation(sentence))
        fit *= 0.4F;
    if (sentence->end[-1] == '?' || (sentence->end[-1] == '!' && !announces))
        fit *= sentence->end[-1] == '?' ? 0.45F : 0.75F;
    if (sentence->tokens < FEWEST_WORDS)
        fit *= 0.25F;
    if (capitals * 10 > sentence->tokens * 6 || numbers * 4 > sentence->tokens)
        fit *= 0.4F;
    if (length > LS_BRIEF_CHARACTERS)
        fit *= 0.6F;
    return fit;
}

float *ls_weigh_terms(const LsProse *prose)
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

float ls_sentence_worth(const LsProse *prose, const LsSentence *sentence, const float *weights)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    guint64 seen = 0; /* a term counts once; two that share a bit cost a sentence next to nothing */
    float sum = 0.01F;
    for (guint i = 0; i < sentence->tokens; i++) {
        guint index = tokens[i].word->term->index;
        sum += seen >> index % 64 & 1 ? 0 : weights[index];
        seen |= (guint64)(weights[index] > 0) << index % 64;
    }
    return sum / sqrtf((float)sentence->tokens + 10);
}

void ls_sentence_append(GString *summary, const LsSentence *sentence)
{
    bool after_unspaced = g_str_has_suffix(summary->str, "。");
    if (summary->len && !after_unspaced)
        g_string_append_c(summary, ' ');
    g_string_append_len(summary, sentence->start, sentence->end - sentence->start);
}

bool ls_sentence_may_describe(const LsProse *prose, const LsSentence *sentence)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    guint boilerplate = 0;
    for (guint i = 0; i < sentence->tokens; i++)
        boilerplate += tokens[i].word->info.boilerplate && !tokens[i].word->term->in_title;
    return is_complete(sentence) && !is_quotation(sentence) && boilerplate * 12 < sentence->tokens &&
           sentence->tokens > 3;
}
