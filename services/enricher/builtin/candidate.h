/* A tag that a page might get. */
#pragma once

#include "services/enricher/builtin/prose.h"
#include "services/enricher/builtin/sense.h"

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
    bool is_name;
    bool is_in_title;
} LsCandidate;

/* Each appends LsCandidates, the best first, and leaves their keys to the caller. */
void ls_find_subjects(const LsProse *prose, const LsSense *sense, GArray *candidates);
void ls_find_phrases(const LsProse *prose, const LsPageFacts *page, const LsSense *sense, GArray *candidates);

/* Embeds the whole list of subjects, if @embedder will need that. */
void ls_prepare_subjects(LsEmbedder *embedder);

static inline int ls_best_first(float one, float other)
{
    return (one < other) - (one > other);
}
