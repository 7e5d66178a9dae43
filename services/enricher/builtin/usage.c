#include "services/enricher/builtin/usage.h"

#include <string.h>

#define LONGEST_WORD 32

/* Headings In Title Case say nothing about which words are names. */
static bool is_in_sentence_case(const LsProseToken *tokens, guint count)
{
    for (guint i = 1; i < count; i++)
        if (!tokens[i].capital && tokens[i].word->info.class != LS_WORD_STOP &&
            !g_ascii_isdigit(*tokens[i].word->text))
            return true;
    return false;
}

static void observe(const LsProse *prose, const LsSentence *sentence, bool capitalises_nouns)
{
    const LsProseToken *tokens = ls_sentence_tokens(prose, sentence);
    bool case_tells =
        capitalises_nouns || (sentence->is_whole && is_in_sentence_case(tokens, sentence->tokens));
    for (guint i = 1; i < sentence->tokens; i++) {
        LsWord *word = tokens[i].word;
        word->determined |= tokens[i - 1].word->info.determiner;
        word->capitals += case_tells && tokens[i].capital && tokens[i].continues;
        word->lowers += !tokens[i].capital;
    }
}

/* Numbers, identifiers, addresses and contractions are not. */
static bool is_spelt_like_a_word(const char *text)
{
    guint digits = 0;
    for (const char *p = text; *p; p++) {
        if (*p == '_' || *p == '\'' || (*p == '.' && !g_str_equal(p, ".js") && !g_str_equal(p, ".net")))
            return false;
        digits += g_ascii_isdigit(*p);
    }
    glong length = g_utf8_strlen(text, -1);
    bool begins_well = g_unichar_isalpha(g_utf8_get_char(text)) || g_str_equal(text, "3d");
    return begins_well && digits <= 3 && length > 1 && length <= LONGEST_WORD;
}

static LsWordClass guess_english(const LsWord *word)
{
    const char *hyphen = strrchr(word->text, '-');
    if (hyphen && hyphen - word->text > 2 && !g_ascii_isdigit(hyphen[1]))
        return LS_WORD_MODIFIER; /* "long-term", but not "e-mail" or "covid-19" */
    return strlen(word->text) > 2 ? LS_WORD_NOUN : LS_WORD_VAGUE;
}

static LsWordClass guess_unspaced(const LsWord *word)
{
    const char *last = g_utf8_prev_char(word->text + strlen(word->text));
    return g_unichar_get_script(g_utf8_get_char(last)) == G_UNICODE_SCRIPT_HIRAGANA ? LS_WORD_STOP
                                                                                    : LS_WORD_NOUN;
}

static LsWordClass guess(const LsWord *word, const char *language)
{
    if (word->is_unspaced)
        return guess_unspaced(word);
    if (g_str_equal(language, "en"))
        return guess_english(word);
    if (g_str_equal(language, "de")) /* a word that only ever begins a sentence may be anything */
        return word->capitals > word->lowers ? LS_WORD_NOUN : word->lowers ? LS_WORD_OTHER : LS_WORD_VERBAL;
    if (word->is_name)
        return LS_WORD_NOUN;
    if (strlen(word->text) <= 3)
        return LS_WORD_STOP;
    bool is_long = g_utf8_strlen(word->text, -1) > 4 || strlen(word->text) >= 6;
    return word->determined || (word->term->in_title && is_long) ? LS_WORD_NOUN : LS_WORD_VERBAL;
}

/* Where no frequencies are known, length stands in: common words are short. */
static guint guess_commonness(const LsWord *word)
{
    glong length = g_utf8_strlen(word->text, -1);
    return word->is_unspaced ? 0 : length < 6 ? 3 : length < 8 ? 2 : length < 10;
}

static void classify(LsWord *word, const char *language, bool capitalises_nouns)
{
    LsWordClass listed = word->info.class;
    if (listed == LS_WORD_STOP)
        return;
    if (!is_spelt_like_a_word(word->text)) {
        word->info.class = word->is_unspaced ? LS_WORD_STOP : LS_WORD_OTHER;
        return;
    }
    word->is_name = !capitalises_nouns && word->capitals > 2 * word->lowers;
    if (!g_str_equal(language, "en"))
        word->info.commonness = guess_commonness(word);
    if (listed == LS_WORD_UNKNOWN)
        word->info.class = word->is_name ? LS_WORD_NOUN : guess(word, language);
    else if (listed == LS_WORD_VERBAL && word->determined && word->term->in_title)
        word->info.class = LS_WORD_NOUN;
}

void ls_usage_classify_words(LsProse *prose)
{
    const char *language = ls_prose_word_lists(prose);
    bool capitalises_nouns = g_str_equal(language, "de");
    for (guint i = 0; i < prose->sentences->len; i++)
        if (ls_prose_sentence(prose, i)->zone != LS_ZONE_SITE &&
            ls_prose_sentence(prose, i)->zone != LS_ZONE_KEYWORDS)
            observe(prose, ls_prose_sentence(prose, i), capitalises_nouns);
    for (guint i = 0; i < prose->words->len; i++)
        classify(prose->words->pdata[i], language, capitalises_nouns);
}
