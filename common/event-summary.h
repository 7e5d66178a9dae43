/* An event in a few words, for timelines and traces. */
#pragma once

#include "common/event.h"

/* One short line; may be empty. */
char *ls_event_summary(const LsEvent *event);

/* What went wrong, if the event says that something did; else NULL. */
const char *ls_event_failure(const LsEvent *event);

/* Defines the .describe of a type that has no fields worth telling. */
#define LS_DESCRIBE_AS(function, words)            \
    static char *function(const LsEvent *event)    \
    {                                              \
        return ls_event_describe_as(event, words); \
    }

/* @words, unless the event came with fields of its own that say more. */
char *ls_event_describe_as(const LsEvent *event, const char *words);
