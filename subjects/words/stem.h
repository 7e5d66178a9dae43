/* Stems as the index holds them. An English one stands beside plain words. Any other begins with its
 * language, as in ":de:haus", so that one language's stem never finds another's word. */
#pragma once

#include "subjects/words/scan.h"

typedef struct {
    char text[LS_WORD_MAX_BYTES + 16];
} LsStem;

/* The ISO 639-1 codes that have a stemmer, English first; NULL ends them. */
extern const char *const ls_stem_languages[];

/* The one of those to use for text in @language, which may be NULL: English if there is none for it. */
const char *const *ls_stem_language(const char *language);

/* @word is the text of an LsWord. */
LsStem ls_stem(const char *const *language, const char *word);
