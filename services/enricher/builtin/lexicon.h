/* What is known of a word before any page is read. make-lexicon.py builds the table, which is read in
 * place, so it costs no start-up time and no private memory. */
#pragma once

#include <glib.h>

#define LS_MOST_COMMON 7

typedef enum {
    LS_WORD_UNKNOWN,
    LS_WORD_STOP,     /* means nothing alone */
    LS_WORD_OTHER,    /* has a meaning, but belongs in no tag: a verb, a number, "best" */
    LS_WORD_MODIFIER, /* may begin a tag */
    LS_WORD_VAGUE,    /* a noun that needs another word: "system" */
    LS_WORD_VERBAL,   /* more often a verb than a noun: "search" */
    LS_WORD_NOUN,
} LsWordClass;

typedef struct {
    unsigned class : 3;
    unsigned commonness : 3;
    unsigned determiner : 1;   /* a noun is likely to follow */
    unsigned abbreviation : 1; /* its full stop ends no sentence */
    unsigned dependent : 1;    /* a sentence that begins with it leans on the one before */
    unsigned boilerplate : 1;  /* a sentence that has it is likely about the site */
    unsigned personal : 1;     /* one that has it is likely about the writer */
    unsigned backward : 1;     /* near the start of a sentence, it points to an earlier one */
    unsigned genre : 1;        /* what a page calls itself: "this guide" */
} LsWordInfo;

/* @word is in lower case. All is zero for a word that is not listed. */
LsWordInfo ls_lexicon_find(const char *language, const char *word);
