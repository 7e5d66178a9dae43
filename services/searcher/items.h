/* The things that can be found, and all that filters and orders them. They are stored, and used from memory.
 * An item is known by its number, which is never 0. */
#pragma once

#include "services/searcher/store.h"

/* A row of the postings. */
typedef struct {
    guint64 digest; /* of what it was made from */
    guint32 row;    /* 0 if there is none */
    guint32 tokens;
} LsItemPart;

typedef enum {
    LS_VECTOR_UNWANTED,
    LS_VECTOR_CURRENT,
    LS_VECTOR_WANTED,
} LsVectorState;

typedef struct {
    const char *id;  /* a subject's, or an event's */
    LsItemPart head; /* all but the page's text, so that an edit indexes little */
    LsItemPart page;
    gint64 saved_at;
    gint64 modified_at;
    gint64 seen; /* the ledger's last position when it was read */
    GQuark kind;
    guint32 belongs_to; /* the link that it is on, or that it proved to be; or 0 */
    guint32 states;
    guint8 language; /* in ls_stem_languages */
    guint8 vector;   /* LsVectorState */
    bool exists;
} LsItem;

/* All that a search needs to know of a row of the postings. It goes through many, so they are small and in
 * order. */
typedef struct {
    guint32 item;  /* 0 if the row has been replaced */
    guint32 entry; /* as in LsItems.entries */
    float length;  /* of the page, as a multiple of the mean */
    guint8 language;
    bool is_link;
} LsItemRow;

typedef struct {
    GArray *all; /* LsItem, by number */
    guint32 next_row;
    GHashTable *by_id; /* a kind's quark, to a table from id to number */
    GStringChunk *ids;
    GQuark link_kind;

    /* From ls_items_resolve(). */
    LsItemRow *rows;
    guint32 *entries;  /* for each item, the first link of the entry that it is in or on; or 0 */
    guint units;       /* how many entries and other things exist */
    guint32 languages; /* a bit for each that one is in */
    bool is_resolved;
} LsItems;

LsItems *ls_items_load(LsStore *store);
void ls_items_free(LsItems *items);

/* Holds until another is added. */
static inline LsItem *ls_item(const LsItems *items, guint32 number)
{
    return &g_array_index(items->all, LsItem, number);
}

/* 0 if there is none. */
guint32 ls_items_find(const LsItems *items, const char *kind, const char *id);

/* Finds it, or adds one that does not exist yet. */
guint32 ls_items_claim(LsItems *items, LsStore *store, const char *kind, const char *id);

void ls_items_save(LsItems *items, LsStore *store, guint32 number);

void ls_items_resolve(LsItems *items);
