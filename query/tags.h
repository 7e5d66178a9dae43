/* The library's vocabulary, with renames and merges applied. */
#pragma once

#include "common/db.h"
#include "query/links.h"

/* Every tag outside the trash as {"name", "slug", "links", "user_links"}, the most used first. */
json_t *ls_tags_list(LsDb *db, GError **error);

/* The same, of the entries that @query finds. */
json_t *ls_tags_count(LsDb *db, const LsLinkQuery *query, GError **error);

/* A page with the same as of a time, of as many entries after @cursor as can be folded quickly. The caller
 * adds up the pages. */
json_t *ls_tags_count_past(LsDb *db, const LsLinkQuery *query, gint64 as_of, const char *cursor,
                           GError **error);

/* One of those; LS_ERROR_NOT_FOUND if no link shows a tag called @name. */
json_t *ls_tags_get(LsDb *db, const char *name, GError **error);

/* The map of ls_tag_renames_aliases() as it is now, with only what a search needs. */
GTree *ls_tags_aliases(LsDb *db, GError **error);
