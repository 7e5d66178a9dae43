/* The part of the library's tags that bears on one link, so that machine tags join the ones in use. */
#pragma once

#include "subjects/link/link.h"

#define LS_MOST_MACHINE_TAGS 7

typedef struct {
    char *name;         /* as the library spells it, after any rename */
    LsTagOrigin origin; /* the highest that any link has it from; a rename makes it the user's */
} LsKnownTag;

typedef struct LsVocabulary LsVocabulary;

LsVocabulary *ls_vocabulary_new(void);
void ls_vocabulary_free(LsVocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsVocabulary, ls_vocabulary_free)

/* Says that tags with @key are spelt @name. The first to be added for a key stays. */
void ls_vocabulary_add(LsVocabulary *vocabulary, const char *key, const char *name, LsTagOrigin origin);

/* Says that tags with @key go by @name, their double, whatever was added before. */
void ls_vocabulary_respell(LsVocabulary *vocabulary, const char *key, const char *name, LsTagOrigin origin);

/* The library's spelling of @name, or else @name. */
const char *ls_vocabulary_spelling(const LsVocabulary *vocabulary, const char *name);

/* Bars a tag that the user took off this link, and whatever it has been renamed to. Add tags first. */
void ls_vocabulary_bar(LsVocabulary *vocabulary, const char *name);

/* The same for its doubles too. */
void ls_vocabulary_bar_doubles(LsVocabulary *vocabulary, const char *name);

/* NULL if the library has no such tag. */
const LsKnownTag *ls_vocabulary_find(const LsVocabulary *vocabulary, const char *key);

/* Appends @name to @tags in the library's spelling, unless it is barred, or it or a double is there already.
 */
bool ls_vocabulary_take(const LsVocabulary *vocabulary, const char *name, GPtrArray *tags);

/* The tags to keep of a model's @names: the user's first, then the library's, then a few new ones. */
GPtrArray *ls_vocabulary_fold(const LsVocabulary *vocabulary, const GPtrArray *names);
