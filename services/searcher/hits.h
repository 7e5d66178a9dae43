/* What one leaf of a search finds. A hit is an entry, under the number of its first link, or anything else
 * that can be found. What an annotation has counts for its entry too. */
#pragma once

#include "query/search/term.h"
#include "services/searcher/index.h"

typedef struct {
    guint32 item;
    float frequency; /* weighted by field, and by the length of the page */
    bool in_title;   /* or in a tag */
} LsHit;

typedef struct {
    LsHit *all;
    guint count;
    char *commonest; /* the token that found the most, or NULL */
} LsHits;

void ls_hits_free(LsHits *hits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsHits, ls_hits_free)

/* The index is awake and resolved. These ignore whether @leaf is negated. */
LsHits *ls_hits_of_leaf(LsIndex *index, const LsTerm *leaf);
LsHits *ls_hits_of_tokens(LsIndex *index, const GPtrArray *tokens);

/* Where the words that found @left and @right stand close together. NULL if that would say too little for
 * what it costs. */
LsHits *ls_hits_of_neighbours(LsIndex *index, const LsHits *left, const LsHits *right);

/* How much it says to have a word that @count things have. */
float ls_hits_rarity(const LsIndex *index, guint count);

/* What @hit adds to a score, for a rarity of 1. */
float ls_hit_score(const LsHit *hit);
