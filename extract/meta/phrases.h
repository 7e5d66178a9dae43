/* What pages that stand in the way of an article say, in several languages. */
#pragma once

#include "extract/article.h"

/* Each list ends in NULL, and is in the form that ls_text_fold() gives: lower case, without punctuation. */
typedef struct {
    LsPageKind kind;
    guint most_words;           /* a page with more content than this is about the subject, not a wall */
    const char *const *titles;  /* a whole title, or a whole piece of one; with a final "*", its start */
    const char *const *phrases; /* anywhere in the text */
} LsWall;

extern const LsWall ls_walls[];
extern const size_t ls_wall_count;

/* What a page shows until its scripts have run. */
extern const char *const ls_placeholder_phrases[];

/* What stands where a paywall cuts an article off. */
extern const char *const ls_paywall_phrases[];
