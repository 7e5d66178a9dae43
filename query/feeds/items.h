/* The items of the feeds that the user follows. Those that wait are the inbox. */
#pragma once

#include "query/page.h"

typedef struct {
    const char *feed_id; /* or NULL for all */
    const char *state;   /* waiting, saved, dismissed, earlier or all */
    const char *order;   /* newest or nearest; NULL for newest */
} LsItemFilter;

/* A page, with the "total" of all pages and, under "as_of", when the last of them was found. */
json_t *ls_feed_items_list(LsDb *db, const LsItemFilter *filter, const LsPaging *paging, GError **error);
