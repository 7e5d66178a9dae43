/* All that the enricher makes of a page by itself. Every job begins with it, whether or not a model is asked
 * next. */
#pragma once

#include "agent/agent.h"
#include "services/enricher/builtin/builtin.h"
#include "services/enricher/tags/lessons.h"

/* A page dwells on a candidate that has this score. */
#define LS_LEAST_MENTION_SCORE 0.3F

typedef struct {
    LsJob *job;
    LsAnalysis *analysis;
    GArray *verdicts;     /* on the user's tags */
    GPtrArray *mentioned; /* what the page dwells on, and should get if the user has it as a tag; borrowed */
    GHashTable *deleted;  /* the keys of the tags that the user has deleted */
    GPtrArray *tags;      /* the built-in result, */
    GPtrArray *personal;  /* as in LsChoice */
    GError *error;        /* if PostgreSQL was away; then nothing else is set */
} LsStudy;

void ls_study_start(LsService *service);

/* Hands the study to @done, on the main loop. That has to end the job and free the study. */
void ls_study(LsJob *job, void (*done)(LsStudy *study));

void ls_study_free(LsStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsStudy, ls_study_free)

/* The user's tags that come nearest to @link, the best first. Only on the worker's thread. */
GPtrArray *ls_study_nearest_tags(const LsLink *link, GError **error);

/* The same, from @verdicts. */
GPtrArray *ls_nearest_tags(const GArray *verdicts);
