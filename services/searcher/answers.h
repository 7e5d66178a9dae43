/* The answers to the requests of query/search/searcher.h. */
#pragma once

#include "common/json.h"
#include "meaning/embedder.h"
#include "query/search/term.h"
#include "services/searcher/index.h"

/* exact.c */
json_t *ls_answer_exact(LsIndex *index, const LsTerm *term, const json_t *request);

/* forgiving.c. @embedder is NULL if meaning plays no part. */
json_t *ls_answer_forgiving(LsIndex *index, LsEmbedder *embedder, const LsTerm *term, const json_t *request);

/* nearness.c. The same goes for @embedder. */
json_t *ls_answer_nearness(LsIndex *index, LsEmbedder *embedder, const json_t *request);
