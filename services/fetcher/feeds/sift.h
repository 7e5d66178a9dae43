/* Which of a feed's items are new, and what becomes of those. No network, database or clock.
 *
 * Sites change their items' ids, addresses, titles and dates, but seldom all at once. So an item has a key
 * for each thing that tells it from the others in its document, and is known if any of them is. */
#pragma once

#include "reader/feed/client.h"
#include "subjects/feed/id.h"
#include "subjects/link/id.h"

enum {
    LS_ITEM_MAX_KEYS = 4,
    LS_BACKLOG_WAITING = 10, /* how many of a backlog go to the inbox */
    LS_BURST_ITEMS = 20,     /* more new ones at once may be an archive, and not news */
};

typedef struct {
    const LsSyndicatedItem *item;
    LsFeedKey keys[LS_ITEM_MAX_KEYS];
    guint n_keys;
    LsLinkId link_id;
    bool shares_url; /* as the episodes of some podcasts do */
    const char *state;
} LsSighting;

/* An LsSighting for each different item of @items, newest first. They point into it. */
GArray *ls_sightings_new(const GArray *items, const char *salt);

typedef struct {
    GHashTable *known; /* has the keys that are, and maps the ids of forgotten links to when that was */
    gint64 started_at; /* when the feed was first read, or LS_TIME_NONE */
    bool save;
} LsSieve;

/* Leaves only the new ones, each with its state. */
void ls_sightings_sift(GArray *sightings, const LsSieve *sieve);
