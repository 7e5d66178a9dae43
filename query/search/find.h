/* From a term to the entries that it holds for, in order and unranked. */
#pragma once

#include "query/links.h"
#include "query/search/term.h"

typedef struct {
    LsDb *db;
    char **languages; /* for ls_tsquery() */
    LsSort sort;
    bool ascending;
    gint64 offset;
} LsFinder;

/* @term is a group of LS_TERM_ALL. Each row of @page begins with a subject id. */
bool ls_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, LsPageRows *page,
             GError **error);

/* -1 on failure. */
gint64 ls_find_count(const LsFinder *finder, const LsTerm *term, GError **error);

/* Adds the subject ids of @page to @ids, which frees them. */
void ls_find_ids(const LsPageRows *page, GPtrArray *ids);

/* Adds a page of subject ids to @ids, the best first, and sets @next to the cursor of the page after it. */
bool ls_find_ranked(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                    char **next, GError **error);

/* All that @query asks for, as one term. */
LsTerm *ls_find_term(const LsLinkQuery *query, GError **error);
