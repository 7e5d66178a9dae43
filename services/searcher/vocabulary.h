/* Every token that the index has had. The index holds words as they are written, so their other forms, their
 * completions and what a typo may have meant are all looked up here. */
#pragma once

#include "services/searcher/store.h"

typedef struct LsVocabulary LsVocabulary;

LsVocabulary *ls_vocabulary_load(LsStore *store);
void ls_vocabulary_free(LsVocabulary *vocabulary);

void ls_vocabulary_add(LsVocabulary *vocabulary, const char *token, size_t length);

size_t ls_vocabulary_size(const LsVocabulary *vocabulary);

/* Stores what was added. */
void ls_vocabulary_save(LsVocabulary *vocabulary, LsStore *store);

/* These lend tokens, until the next is added. */
GPtrArray *ls_vocabulary_beginning(const LsVocabulary *vocabulary, const char *start);
GPtrArray *ls_vocabulary_containing(const LsVocabulary *vocabulary, const char *piece);

/* The words that differ from @word by exactly @edits insertions, deletions, replacements or swaps of
 * neighbours, of which at most one is in its first two bytes. */
GPtrArray *ls_vocabulary_near(const LsVocabulary *vocabulary, const char *word, guint edits);
