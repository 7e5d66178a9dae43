/* A page taken apart into sentences and words, once, for everything that the built-in enricher does. */
#pragma once

#include "services/enricher/builtin/language.h"
#include "services/enricher/builtin/lexicon.h"

#include <stdbool.h>

typedef enum {
    LS_ZONE_TITLE,
    LS_ZONE_DESCRIPTION,
    LS_ZONE_KEYWORDS, /* and the section, as the page declares them */
    LS_ZONE_SITE,     /* its name, and the address of a page that has text */
    LS_ZONE_ADDRESS,
    LS_ZONE_TEXT,
} LsZone;

/* All the forms of one word. */
typedef struct {
    const char *stem;
    guint index;
    guint in_text; /* how many times */
    bool in_title;
} LsTerm;

/* One spelling, whatever its case. */
typedef struct {
    const char *text; /* in lower case */
    LsTerm *term;
    LsWordInfo info; /* the lexicon's, corrected by how this page uses the word; never LS_WORD_UNKNOWN */
    guint count;
    guint capitals;  /* uses inside a sentence with a capital, */
    guint lowers;    /* and without */
    bool determined; /* it has followed a determiner */
    bool is_name;
    bool is_unspaced;
} LsWord;

typedef struct {
    LsWord *word;
    bool continues; /* only a space parts it from the token before */
    bool capital;
} LsProseToken;

typedef struct {
    const char *start;
    const char *end;
    guint first_token;
    guint tokens;
    LsZone zone;
    bool is_whole; /* it ends as a sentence does, and so is no heading or label */
    bool opens_block;
} LsSentence;

typedef struct {
    LsLanguage language;
    GArray *sentences; /* LsSentence */
    GArray *tokens;    /* LsProseToken */
    GPtrArray *words;
    GPtrArray *terms;
    guint text_tokens;
    GStringChunk *strings;
} LsProse;

/* Reads only the start of a long page, so the cost has a ceiling. */
LsProse *ls_prose_new(const LsPageFacts *page);
void ls_prose_free(LsProse *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsProse, ls_prose_free)

/* The page's language, or English if it has too few words to tell. */
const char *ls_prose_word_lists(const LsProse *prose);

static inline bool ls_prose_is_english(const LsProse *prose)
{
    return g_str_equal(ls_prose_word_lists(prose), "en");
}

static inline const LsSentence *ls_prose_sentence(const LsProse *prose, guint index)
{
    return &g_array_index(prose->sentences, LsSentence, index);
}

static inline const LsProseToken *ls_sentence_tokens(const LsProse *prose, const LsSentence *sentence)
{
    return &g_array_index(prose->tokens, LsProseToken, sentence->first_token);
}

/* How much one mention in @sentence says about the page; 1 for plain text. */
float ls_sentence_weight(const LsSentence *sentence);
