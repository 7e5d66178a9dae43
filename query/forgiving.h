/* Search for someone who is looking, over everything. Nothing may act on its results as a set. */
#pragma once

#include "query/links.h"

/* A page of results, with "searched_for". @kinds is a list with commas, or NULL for all. */
json_t *ls_forgiving_search(LsDb *db, const LsLinkQuery *query, const char *kinds, const LsPaging *paging,
                            GError **error);

/* A page of the entries that are most like that of @subject_id. */
json_t *ls_forgiving_related(LsDb *db, const char *subject_id, guint limit, GError **error);
