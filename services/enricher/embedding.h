/* The enricher's use of the embedding model, which is in memory only while there is work. For the worker's
 * thread. Whatever fails here only leaves a page to be read by its words. */
#pragma once

#include "common/stream.h"
#include "meaning/embedder.h"
#include "subjects/link/link.h"

void ls_embedding_start(LsStream *stream);

/* The name of the model that there is now, or NULL. It lasts until the next call. */
const char *ls_embedding_model(void);

/* NULL if there is no model, or it has just failed. */
LsEmbedder *ls_embedding_embedder(void);

/* The link's latest vector in the log, or NULL. */
GBytes *ls_embedding_logged(const LsLink *link);

/* The vector for the link's present text from the log; or a new one, which it puts there. May be NULL. */
GBytes *ls_embedding_of_link(const LsLink *link, LsLane lane);

/* For an LsPupil. An API is not sent the user's tags, so it gives NULL. */
GBytes *ls_embedding_of_name(const char *name, void *unused);

/* Sets an LsPupil's `unrelated`. False if the API would not tell. */
bool ls_embedding_calibrate(float *unrelated);

/* Closes the model if it has not been used for a while. */
void ls_embedding_rest(void);
