/* Words as the model knows them: by a hash that ignores letter case. */
#pragma once

#include "extract/html/tree.h"

#include <string.h>

enum {
    LS_MAX_WORDS = 40
};

/* The first words of a text. In scripts written without spaces, each character is a word. */
typedef struct {
    guint count;
    guint32 digest; /* of all of them, in order */
    guint64 filter; /* a bit for each, which settles most searches */
    guint32 hashes[LS_MAX_WORDS];
} LsWords;

void ls_words_of_text(LsWords *words, const char *text, size_t length);

/* @line may be NULL. */
static inline void ls_words_of_line(LsWords *words, const char *line)
{
    ls_words_of_text(words, line ? line : "", line ? strlen(line) : 0);
}

/* The words of the one text that stands directly in the element at @node; none if there are several. */
void ls_words_of_own_text(LsWords *words, const LsTree *tree, guint node);

/* What the page's authors call an element: its tag, the words of its class, id and role, and each pair
 * of words within a name ("entry-content"). No hash equals that of the same word in a text.
 * The digest covers only the tag and the first name, which the items of one list have in common. */
void ls_words_of_element(LsWords *words, const LsTree *tree, guint node);

/* The same for a list of names alone. */
void ls_words_of_names(LsWords *words, const char *names);

/* How many of @words are among @others. */
guint ls_words_shared(const LsWords *words, const LsWords *others);

static inline guint32 ls_hash_mix(guint32 hash, guint32 value)
{
    hash = (hash * 31 + value) * 0x9e3779b1U;
    return hash ^ (hash >> 15);
}
