/* A tag that a page might get. */
#pragma once

#include "services/enricher/builtin/prose.h"

typedef enum {
    LS_CANDIDATE_PHRASE,  /* in the page's own words */
    LS_CANDIDATE_SUBJECT, /* from the fixed list */
    LS_CANDIDATE_BROADER, /* the subject that one of those belongs under */
} LsCandidateKind;

typedef struct {
    char *name;
    char *key;
    float score; /* about 1 for a page's best, and comparable only within a kind */
    LsCandidateKind kind;
    bool is_coinable; /* good enough to enter the library as a new tag */
} LsCandidate;

/* Each appends LsCandidates, the best first, and leaves their keys to the caller. */
void ls_find_subjects(const LsProse *prose, GArray *candidates);
void ls_find_phrases(const LsProse *prose, const LsPageFacts *page, GArray *candidates);

static inline int ls_best_first(float one, float other)
{
    return (one < other) - (one > other);
}
