/* Erasing what occurred in a span of time. The rest is as in forget.h. */
#pragma once

#include "commands/write.h"

/* As it was asked for. */
typedef struct {
    const char *of; /* the name of a source, the id of a subject, or a kind of subject */
    const char *since;
    const char *until;
    const char *zone; /* of times that have none; NULL for UTC */
} LsSpanRequest;

/* What would go. */
json_t *ls_span_plan(LsDb *db, const LsSpanRequest *asked, GError **error);

bool ls_command_forget_span(LsWrite *write, LsDb *db, const LsSpanRequest *asked, GError **error);
