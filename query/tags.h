/* The library's vocabulary, with renames and merges applied. */
#pragma once

#include "common/db.h"
#include "query/links.h"

typedef struct {
    const char *name;
    const char *slug;
    gint64 links;
    gint64 user_links;
    guint64 slug_start; /* sorts as the slug's first eight bytes do, without a visit to them */
} LsTagCount;

/* The most used first. A library may have tens of thousands, so they are no JSON values. */
typedef struct {
    LsTagCount *tags;
    size_t length;
    PGresult *rows; /* has their texts */
} LsTagList;

void ls_tag_list_free(LsTagList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTagList, ls_tag_list_free)

/* {"name", "slug", "links", "user_links"}; and the text of a page of those. */
json_t *ls_tag_count_json(const LsTagCount *tag);
GString *ls_tag_list_page(const LsTagList *list);

/* Every tag outside the trash. */
LsTagList *ls_tags_list(LsDb *db, GError **error);

/* Those of the entries that @query finds. */
LsTagList *ls_tags_count(LsDb *db, const LsLinkQuery *query, GError **error);

/* A page with the same as of a time, of as many entries after @cursor as can be folded quickly. The caller
 * adds up the pages. */
json_t *ls_tags_count_past(LsDb *db, const LsLinkQuery *query, gint64 as_of, const char *cursor,
                           GError **error);

/* One tag, as JSON; LS_ERROR_NOT_FOUND if no link shows a tag called @name. */
json_t *ls_tags_get(LsDb *db, const char *name, GError **error);

/* The map of ls_tag_renames_aliases() as it is now, with only what a search needs. */
GTree *ls_tags_aliases(LsDb *db, GError **error);
