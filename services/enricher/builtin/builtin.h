/* The enricher that needs no model, key or network. Use it from one thread only. */
#pragma once

#include "services/enricher/builtin/summary.h"
#include "services/enricher/vocabulary.h"

/* Raise the number when results change enough to be worth a redo. */
#define LS_BUILTIN_VERSION "builtin-2"

typedef struct {
    LsLanguage language;
    LsSummaries summaries;
    GPtrArray *keys; /* of every tag that might fit, the likeliest first: what to ask the library about */
    GArray *candidates;
} LsAnalysis;

/* Does ahead of the first page what would delay it. */
void ls_builtin_prepare(LsEmbedder *embedder);

/* By words alone. Keeps nothing of @page. */
LsAnalysis *ls_analyse(const LsPageFacts *page);

/* @vector is the page's, by @embedder. Without them, or if @embedder fails, it goes by words. Keeps nothing
 * of its arguments. */
LsAnalysis *ls_analyse_meaning(const LsPageFacts *page, LsEmbedder *embedder, GBytes *vector);
void ls_analysis_free(LsAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsAnalysis, ls_analysis_free)

/* The best first. Most pages get one to four. */
GPtrArray *ls_analysis_tags(const LsAnalysis *analysis, const LsVocabulary *vocabulary);
