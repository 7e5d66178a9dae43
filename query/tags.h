/* The library's vocabulary, with renames and merges applied. */
#pragma once

#include "common/db.h"
#include "common/json.h"

/* Every tag outside the trash as {"name", "slug", "links", "user_links"}, the most used first. */
json_t *ls_tags_list(LsDb *db, GError **error);

/* One of those; LS_ERROR_NOT_FOUND if no link shows a tag called @name. */
json_t *ls_tags_get(LsDb *db, const char *name, GError **error);

/* The map of ls_tag_renames_aliases() as it is now, with only what a search needs. */
GTree *ls_tags_aliases(LsDb *db, GError **error);
