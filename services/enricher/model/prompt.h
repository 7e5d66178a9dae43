/* What is sent to a model. */
#pragma once

#include "services/enricher/page.h"

#include <glib.h>
#include <stdbool.h>

#define LS_ANSWER_TOKENS 800
#define LS_REASONING_TOKENS 8192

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
    guint cap;                   /* on the answer's tokens, which include any reasoning */
} LsDialect;

/* The title and as much of the text as leaves a whole prompt within about @budget tokens. */
char *ls_prompt_excerpt(const LsPageFacts *page, guint budget);

/* A chat completion's body. As many of the library's @tags as there is room for are offered, in order. */
char *ls_prompt_request(const char *model, LsDialect dialect, const char *excerpt, const GPtrArray *tags);
