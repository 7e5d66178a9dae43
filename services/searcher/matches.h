/* What a whole search holds for, and how well. */
#pragma once

#include "common/json.h"
#include "services/searcher/hits.h"

typedef struct {
    LsIndex *index;
    guint32 count;    /* of the items, and so of each array here */
    GHashTable *hits; /* a leaf to its LsHits, once they have been looked for */
    float *scores;
} LsMatcher;

LsMatcher ls_matcher_new(LsIndex *index);
void ls_matcher_clear(LsMatcher *matcher);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsMatcher, ls_matcher_clear)

const LsHits *ls_matcher_hits(LsMatcher *matcher, const LsTerm *leaf);

/* For each item, whether @term holds. The leaves in the set @granted, which may be NULL, hold for all. */
bool *ls_matcher_evaluate(LsMatcher *matcher, const LsTerm *term, GHashTable *granted);

/* Adds to the scores for @hits, times @weight. */
void ls_matcher_score(LsMatcher *matcher, const LsHits *hits, float weight);

/* Adds to them where the words of @left and @right stand together. */
void ls_matcher_score_neighbours(LsMatcher *matcher, const LsHits *left, const LsHits *right);

/* An item, and what it is sorted by. */
typedef struct {
    const LsItem *item;
    gint64 time;
    float score;
    guint32 number;
} LsMatch;

/* Negative if @left comes first: by score, time and id, all descending. */
int ls_match_compare(const LsMatch *left, const LsMatch *right);

/* Leaves the first @wanted of @matches, in that order or, if @ascending, in the opposite. */
void ls_matches_keep_first(GArray *matches, size_t wanted, bool ascending);
