/* Ends a job with an enrichment.completed, its tags brought into the library's vocabulary. */
#pragma once

#include "services/enricher/model/answer.h"
#include "services/enricher/page.h"
#include "services/enricher/study.h"

LsPageFacts ls_page_facts(const LsLink *link);

void ls_finish_builtin(const LsStudy *study, bool stand_in);

/* What the model left out is filled in by the built-in enricher. */
void ls_finish_with_answer(const LsStudy *study, const LsAnswer *answer, const char *input_hash);

/* For when PostgreSQL is away: hands the job back, to come again shortly. */
void ls_postpone(LsJob *job, const GError *error);
