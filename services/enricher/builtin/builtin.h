/* The enricher that needs no model, key or network. Use it from one thread only. */
#pragma once

#include "meaning/embedder.h"
#include "services/enricher/builtin/summary.h"
#include "services/enricher/vocabulary.h"

/* Raise the number when results change enough to be worth a redo. */
#define LS_BUILTIN_VERSION "builtin-1"

typedef struct {
    LsLanguage language;
    LsSummaries summaries;
    GPtrArray *keys; /* of every tag that might fit, the likeliest first: what to ask the library about */
    GArray *candidates;
} LsAnalysis;

/* Keeps nothing of @page. */
LsAnalysis *ls_analyse(const LsPageFacts *page);
LsAnalysis *ls_analyse_meaning(const LsPageFacts *page, LsEmbedder *embedder, GBytes *vector);
void ls_builtin_prepare(LsEmbedder *embedder);
void ls_analysis_free(LsAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsAnalysis, ls_analysis_free)

/* Three to seven tags, or fewer for a page of very few words. */
GPtrArray *ls_analysis_tags(const LsAnalysis *analysis, const LsVocabulary *vocabulary);
