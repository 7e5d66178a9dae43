/* Feeds' items, with those first that are nearest to what the user keeps. */
#pragma once

#include "query/page.h"

/* Only the newest are ranked, and the rest follow them by date. */
#define LS_NEARNESS_MAX_ITEMS 500
#define LS_NEARNESS_MAX_KEPT 2000

/* A page of the items that query/feeds/sql/list-items finds for @which. It says what it was "ranked_by", and
 * each item which entry it is "near", if any. */
json_t *ls_nearest_items(LsDb *db, LsParams which, const LsPaging *paging, GError **error);
