/* From a term to the entries that it holds for. */
#pragma once

#include "query/links.h"
#include "query/search/term.h"

typedef struct {
    LsDb *db;
    LsSort sort; /* LS_SORT_BEST only for a term that has words */
    bool ascending;
    gint64 offset;
} LsFinder;

/* Adds a page of subject ids to @ids, which frees them, and sets @next to the cursor of the page after it. */
bool ls_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids, char **next,
             GError **error);

/* -1 on failure. */
gint64 ls_find_count(LsDb *db, const LsTerm *term, GError **error);

/* Adds the subject ids that the rows of @page begin with to @ids. */
void ls_find_ids(const LsPageRows *page, GPtrArray *ids);

/* Adds to @root, which has the texts of @query, all else that this asks for. */
void ls_find_narrow(LsTerm *root, const LsLinkQuery *query);

/* All that @query asks for, as one group of LS_TERM_ALL. */
LsTerm *ls_find_term(LsDb *db, const LsLinkQuery *query, GError **error);

/* The same, knowing the tags by the names that they have today. */
LsTerm *ls_find_present_term(LsDb *db, const LsLinkQuery *query, GError **error);
