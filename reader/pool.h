/* A few confined child processes of one program, so that a crash or a hang costs one document. They start on
 * demand and end when idle. Use it from the main thread only. */
#pragma once

#include "common/event.h"

typedef struct LsPool LsPool;

/* Gets the child's @answer, or else an error, which is LS_ERROR_TRANSIENT if the document is not to blame. */
typedef void (*LsPoolDone)(GBytes *answer, const GError *error, void *data);

/* @thing is what messages call a document. A pool is never freed. */
LsPool *ls_pool_new(const char *program, const char *thing, size_t max_answer);

/* Takes @description, and calls @done later, until when @bytes must last. */
void ls_pool_ask(LsPool *pool, GBytes *description, const char *bytes, size_t length, LsLane lane,
                 LsPoolDone done, void *data);

/* The same for any thread, but it blocks and returns the answer. Off the main thread it needs the main loop
 * to run. */
GBytes *ls_pool_wait_for(LsPool *pool, GBytes *description, const char *bytes, size_t length, LsLane lane,
                         GError **error);

/* Starts a child, unless one is at hand for a live document. */
void ls_pool_warm(LsPool *pool);
