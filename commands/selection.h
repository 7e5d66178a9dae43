/* Which links are meant: a search `q`, a second one `within`, and any number of tags; or else their ids. */
#pragma once

#include "query/links.h"

/* @name is borrowed. */
bool ls_selection_add_tag(LsLinkQuery *query, const char *name, GError **error);

/* Whether it narrows the library at all. */
bool ls_selection_is_given(const LsLinkQuery *query);

/* The ids of the entries that @body means, by "q", "within", "tags" and "except", or by "subject_ids". */
GPtrArray *ls_selection_find(LsDb *db, const json_t *body, GError **error);
