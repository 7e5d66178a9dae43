/* The items' meanings, as the embedding model gave them. Every one is compared with a query's. */
#pragma once

#include "services/searcher/store.h"

typedef struct LsVectors LsVectors;

LsVectors *ls_vectors_load(LsStore *store);
void ls_vectors_free(LsVectors *vectors);

/* @loaded may be NULL, so that indexing needs none in memory. A NULL @vector removes the item's. */
void ls_vectors_set(LsVectors *loaded, LsStore *store, guint32 item, GBytes *vector);

/* NULL if it has none. */
GBytes *ls_vectors_get(const LsVectors *vectors, guint32 item);

/* The cosine of @query with each of the items below @count, or NAN for those without a vector. */
float *ls_vectors_compare(const LsVectors *vectors, GBytes *query, guint32 count);
