/* Splits text into the words of the search index, for documents and queries alike. Words are stored, so a
 * change here needs a new FORMAT in services/searcher/index.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A longer word is cut. */
#define LS_WORD_MAX_BYTES 63

/* A copy of this goes on from the same place. */
typedef struct {
    const char *next;
    const char *start; /* the word as it is written */
    const char *end;
    char text[LS_WORD_MAX_BYTES + 1]; /* without case, accents or compatibility forms */
    size_t length;
    /* Scripts without spaces give each character paired with the next, and the last of a run alone. */
    enum {
        LS_WORD_SPACED,
        LS_WORD_PAIR,
        LS_WORD_LONE,
    } kind;
} LsWord;

/* Before the first word of @text, which is valid UTF-8. */
#define LS_WORDS_OF(text) ((LsWord){ .next = (text) })

bool ls_word_next(LsWord *word);

/* What begins with any other byte is no word, and so can stand for something else. */
static inline bool ls_word_may_begin(char first)
{
    return g_ascii_isalnum(first) || (guchar)first >= 0x80;
}
