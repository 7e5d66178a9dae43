/* The library's vocabulary, with renames and merges applied. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* Every tag outside the trash as {"name", "slug", "links", "user_links"}, the most used first. */
json_t *ls_tags_list(LsDb *db, GError **error);

/* One of those; LS_ERROR_NOT_FOUND if no link shows a tag called @name. */
json_t *ls_tags_get(LsDb *db, const char *name, GError **error);

/* @name and all the tags that were renamed to it: what to take off a link for @name not to show. */
char **ls_tags_spellings(LsDb *db, const char *name, GError **error);

/* The map of common/tag-aliases.h, as it is now. */
GTree *ls_tags_aliases(LsDb *db, GError **error);
