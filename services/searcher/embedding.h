/* Gives links the vectors that the enricher has not, on a thread of its own. Each goes into the log as an
 * embedding.computed, and reaches every index from there.
 *
 * This is no task in subjects/tasks.c: whether a link needs a vector depends on the model that is installed,
 * which the log does not know. */
#pragma once

#include "common/stream.h"
#include "meaning/embedder.h"
#include "services/searcher/index.h"

typedef struct LsEmbedding LsEmbedding;

/* @wake is called, from the thread, when it could take more. */
LsEmbedding *ls_embedding_start(LsStream *stream, void (*wake)(void *data), void *data);

/* Hands it the next links of @index that want a vector, unless it is busy. Those in @fresh go first, and are
 * taken out. */
void ls_embedding_offer(LsEmbedding *embedding, LsIndex *index, LsEmbedder *embedder, GPtrArray *fresh);

/* While it is, the embedder is in use. */
bool ls_embedding_is_busy(LsEmbedding *embedding);

/* Why the last batch failed, or NULL. Any thread may ask. */
char *ls_embedding_obstacle(LsEmbedding *embedding);
