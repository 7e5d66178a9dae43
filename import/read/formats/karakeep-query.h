/* The queries of Karakeep's smart lists, in our syntax. */
#pragma once

#include "common/json.h"

typedef struct {
    char *q;               /* NULL if it does not translate */
    char *problem;         /* why not */
    bool names_lists;      /* it needs the tags that lists become */
    bool names_favourites; /* which the export does not mark */
} LsKarakeepQuery;

void ls_karakeep_query_clear(LsKarakeepQuery *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsKarakeepQuery, ls_karakeep_query_clear)

/* @lists has an array under each list's name. A member has the "tag" that a list becomes, or else its
 * "query".
 */
LsKarakeepQuery ls_karakeep_translate(const char *query, const json_t *lists);
