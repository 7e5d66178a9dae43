/* What a model wrote, reduced to bounded tags and plain text, whatever the page told it to write. */
#pragma once

#include "services/enricher/builtin/language.h"

typedef struct {
    GPtrArray *tags;     /* at least one */
    char *summary_short; /* "" if the model left it out, as is the long one */
    char *summary_long;
    LsLanguage language;
    guint prompt_tokens;
    guint completion_tokens;
} LsAnswer;

LsAnswer *ls_answer_new(void);
void ls_answer_free(LsAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsAnswer, ls_answer_free)

/* Finds the JSON object among fences, prose and reasoning. */
LsAnswer *ls_answer_parse(const char *content, GError **error);
