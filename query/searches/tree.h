/* The saved searches, as an array of the rows of sql/list.sql. Pure.
 *
 * Commands keep names apart and parents in place, but two of them may race and a subject may be forgotten, so
 * nothing here relies on that. */
#pragma once

#include "query/search/term.h"

#define LS_MAX_SEARCHES 500

/* Takes @rows and gives them in the sidebar's order, each with its "slug", its "depth" and its "position"
 * among its siblings. One whose parent is missing, or below it, goes to the top. */
json_t *ls_searches_arrange(json_t *rows);

/* These lend a search, or give NULL. A name is also found in another spelling, or after a rename. */
json_t *ls_searches_by_id(const json_t *searches, const char *subject_id);
json_t *ls_searches_by_name(const json_t *searches, const char *name);

/* By either. It fails only if there are @searches, so that loading and finding are one expression. */
json_t *ls_searches_find(const json_t *searches, const char *reference, GError **error);

/* Lends those directly under @parent_id, which is NULL for the top. */
GPtrArray *ls_searches_under(const json_t *searches, const char *parent_id);

/* The term that stands for @search in a query. */
char *ls_search_term(const json_t *search);

/* What the API shows of it. */
json_t *ls_search_shown(const json_t *search);

/* Reads @text with its saved: terms filled in. */
LsTerm *ls_searches_parse(const json_t *searches, const char *text, GError **error);

/* Fails with LS_ERROR_CONFLICT if the change from @before to @after would break one of the searches or of
 * @uses, or make it name another search than it did. Each of @uses has a "q", and says "what" it is. */
bool ls_searches_check_change(const json_t *before, const json_t *after, const json_t *uses, GError **error);
