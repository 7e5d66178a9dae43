/* The plain words of a forgiving search: what each may have meant, and what that scores. */
#pragma once

#include "meaning/embedder.h"
#include "services/searcher/matches.h"

typedef struct {
    GHashTable *leaves;  /* the set of those that are only hints */
    GString *text;       /* the words as they are searched for */
    json_t *corrections; /* each typo, to what is searched for instead */
    json_t *also_sought; /* the further words that count, for marking */
    float *coverage;     /* for each item, the share of the words' rarity that it has */
    bool is_nonsense;    /* so that what some of it looks like is chance */
    bool has_meaning;    /* to a model, gibberish is close to every page that it cannot read */
} LsHints;

/* Adds to the scores of @matcher. @embedder may be NULL. */
LsHints ls_hints_weigh(LsMatcher *matcher, LsEmbedder *embedder, const LsTerm *term);
void ls_hints_clear(LsHints *hints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsHints, ls_hints_clear)
