/* What the embedding model makes of a page. */
#pragma once

#include "meaning/embedder.h"

/* Both are NULL if the page is to be judged by its words alone. */
typedef struct {
    LsEmbedder *embedder;
    GBytes *vector; /* the page's */
} LsSense;

/* Whether a few more texts may be embedded for each page. An API is too slow and too dear for that. */
static inline bool ls_sense_is_at_hand(const LsSense *sense)
{
    return sense->vector && ls_embedder_has_vocabulary(sense->embedder);
}

/* A GBytes for each of @texts. NULL on failure, after which the caller goes by words. */
GPtrArray *ls_sense_embed(LsEmbedder *embedder, const GPtrArray *texts, LsLane lane);
