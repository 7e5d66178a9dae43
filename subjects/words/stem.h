/* Which words are forms of one another. */
#pragma once

#include "subjects/words/scan.h"

typedef struct {
    char text[LS_WORD_MAX_BYTES + 1];
} LsStem;

/* The ISO 639-1 codes that have a stemmer, English first; NULL ends them. */
extern const char *const ls_stem_languages[];

/* The one of those to use for text in @language, which may be NULL: English if there is none for it. */
const char *const *ls_stem_language(const char *language);

/* @word is the text of an LsWord. */
LsStem ls_stem(const char *const *language, const char *word);

/* What every form begins with, since stemming changes at most the last letter that it leaves. In the few
 * languages whose stemmers take off prefixes too, every form only contains it. */
char *ls_stem_core(const LsStem *stem);
bool ls_stem_drops_prefixes(const char *const *language);

/* Whether @word is a form of @stem. */
bool ls_stem_is_of(const LsStem *stem, const char *const *language, const char *word);
