/* Texts in, vectors out: by the model in LIFESTREAM_MODEL_DIR, or by the API at LIFESTREAM_EMBED_URL. */
#pragma once

#include "common/event.h"

typedef struct LsEmbedder LsEmbedder;

/* The name of the model that is configured and present, or NULL. It is cheap, and loads nothing. */
char *ls_embedder_name(void);

LsEmbedder *ls_embedder_open(GError **error);

/* Gives back all its memory. */
void ls_embedder_free(LsEmbedder *embedder);

/* An array with a GBytes for each of @texts: signed bytes, of which only the direction counts. Someone is
 * waiting for the live lane, so that gives up soon. It blocks, and two threads may call it at once. */
GPtrArray *ls_embedder_embed(LsEmbedder *embedder, const char *const *texts, guint count, LsLane lane,
                             GError **error);

/* Whether the model has the lower-case @word as a whole. An API's has no vocabulary that we could ask. */
bool ls_embedder_has_vocabulary(const LsEmbedder *embedder);
bool ls_embedder_knows(const LsEmbedder *embedder, const char *word);

/* For `--check`: a line about the model, or an error that says what to fix. Having none is no error. */
char *ls_embedder_check(GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsEmbedder, ls_embedder_free)
