/* What is known beforehand about the words that pages use, in more languages than the labelled pages
 * could teach. The lexicon says only how far a word speaks for content; a cue says of what it speaks,
 * so that replies, say, can count for a thread and against an article. */
#pragma once

#include "extract/model/words.h"

/* Surroundings, which an element passes on to all that it holds. */
typedef enum {
    LS_IN_NAV,
    LS_IN_HEADER,
    LS_IN_FOOTER,
    LS_IN_ASIDE,
    LS_IN_FORM,
    LS_IN_CONTROL,
    LS_IN_MAIN,
    LS_IN_ARTICLE,
    LS_IN_FIGURE,
    LS_IN_QUOTE,
    LS_IN_LIST,
    LS_IN_TABLE,
    LS_IN_NOSCRIPT,
    LS_IN_HIDDEN,
    LS_IN_ARIA_HIDDEN,
    /* Known by the element's names. */
    LS_IN_BODY,
    LS_IN_COMMENTS,
    LS_IN_RELATED,
    LS_IN_CAPTION,
    LS_IN_PROMOTION,
    LS_IN_OVERLAY,
    LS_IN_BYLINE,
    LS_IN_LEAD,
    LS_IN_REVIEWS,
    LS_IN_PRODUCT,
    LS_IN_THREAD,
    LS_IN_MARGIN,
    LS_IN_BRAND,
    LS_IN_COUNT,
} LsSurrounding;

/* Sets of surroundings: where content is announced, what frames every page of a site, and what is added to
 * this one. */
enum {
    LS_LANDMARKS = 1 << LS_IN_MAIN | 1 << LS_IN_ARTICLE | 1 << LS_IN_BODY,
    LS_FURNITURE = 1 << LS_IN_NAV | 1 << LS_IN_HEADER | 1 << LS_IN_FOOTER | 1 << LS_IN_ASIDE |
                   1 << LS_IN_MARGIN | 1 << LS_IN_OVERLAY | 1 << LS_IN_BRAND,
    LS_ADDITIONS = 1 << LS_IN_FORM | 1 << LS_IN_CONTROL | 1 << LS_IN_HIDDEN | 1 << LS_IN_NOSCRIPT |
                   1 << LS_IN_COMMENTS | 1 << LS_IN_RELATED | 1 << LS_IN_CAPTION | 1 << LS_IN_PROMOTION |
                   1 << LS_IN_BYLINE,
    LS_CLUTTER = LS_FURNITURE | LS_ADDITIONS,
};

typedef enum {
    LS_SAYS_CREDIT,
    LS_SAYS_MORE,
    LS_SAYS_SUBSCRIBE,
    LS_SAYS_SHARE,
    LS_SAYS_LEGAL,
    LS_SAYS_COMMENT,
    LS_SAYS_COUNT
} LsSaying;

/* A bit for each LsSurrounding that the element at @node, which has @names, sets up. */
guint32 ls_cues_of_element(const LsTree *tree, guint node, const LsWords *names);

/* A bit for each LsSaying among the @words of a text; for names, a bit for each LsSurrounding. */
guint32 ls_cues_of_words(const LsWords *words);
