/* Vectors from the OpenAI-compatible API at LIFESTREAM_EMBED_URL. */
#pragma once

#include "common/event.h"

/* Appends a vector for each of @texts to @vectors. LS_ERROR_INVALID means that the provider refuses even
 * the start of a single text, LS_ERROR_TRANSIENT that it is away or busy, and LS_ERROR_FAILED that a setting
 * is wrong. */
bool ls_embed_api_ask(const char *const *texts, guint count, LsLane lane, GPtrArray *vectors, GError **error);

/* The same, from its answer to a request with @count texts. */
bool ls_embed_api_read(long status, const char *body, guint count, GPtrArray *vectors, GError **error);
