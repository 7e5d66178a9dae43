/* What is sent to a model. */
#pragma once

#include "services/enricher/page.h"

#include <glib.h>
#include <stdbool.h>

/* In the order that they are tried. */
typedef enum {
    LS_FORMAT_SCHEMA,
    LS_FORMAT_OBJECT,
    LS_FORMAT_NONE,
} LsFormat;

/* The points on which "OpenAI-compatible" servers disagree. */
typedef struct {
    LsFormat format;
    bool says_completion_tokens; /* max_completion_tokens for max_tokens */
    bool reasons;                /* the model thinks first, and needs room for that */
} LsDialect;

/* The title and as much of the text as leaves a whole prompt within about @budget tokens. */
char *ls_prompt_excerpt(const LsPageFacts *page, guint budget);

/* A chat completion's body. As many of the library's @tags as there is room for are offered, in order. */
char *ls_prompt_request(const char *model, LsDialect dialect, const char *excerpt, const GPtrArray *tags);
