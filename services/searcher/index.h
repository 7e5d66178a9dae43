/* One search index: a view of the ledger up to some position. It is never the truth, and whatever is wrong
 * with it is mended by making another. */
#pragma once

#include "services/searcher/items.h"
#include "services/searcher/postings.h"
#include "services/searcher/vectors.h"

typedef struct {
    char *path;
    LsStore *store;
    LsPostings *postings;

    char *model;      /* whose vectors it holds, or NULL */
    gint64 position;  /* it has all events up to this one, */
    char *last_event; /* whose id tells this log from another */
    gint64 ledger_created_at;
    gint64 born_at;     /* the ledger's last position when it was begun */
    bool has_forgotten; /* its file may still have words of something that was forgotten */
    bool is_of_another_release;
    gint64 live_tokens;
    gint64 dead_tokens; /* in rows that have been replaced */
    gint64 unembedded;

    /* In memory only while they are used; NULL otherwise. */
    LsItems *items;
    LsVocabulary *vocabulary;
    LsVectors *vectors;
} LsIndex;

/* Opens the one at @path, or begins it with @model and @born_at. See index->store for failures. */
LsIndex *ls_index_open(const char *path, const char *model, gint64 born_at);
void ls_index_close(LsIndex *index);

/* Removes the files of one that is not open. */
void ls_index_remove(const char *path);

/* Loads the items and the vocabulary. */
void ls_index_wake(LsIndex *index);

/* Loads them if need be. */
LsVectors *ls_index_vectors(LsIndex *index);

/* Gives back memory and disk. */
void ls_index_rest(LsIndex *index);

void ls_index_begin(LsIndex *index);
void ls_index_commit(LsIndex *index);

/* Whether ls_index_put() would need the text of the page of @searchable. */
bool ls_index_lacks_page(const LsIndex *index, guint32 number, const LsSearchable *searchable);

/* Makes the item @number what @searchable says, or not exist if that is NULL. */
void ls_index_put(LsIndex *index, guint32 number, const LsSearchable *searchable, gint64 seen);

/* Whether so much of it has been replaced that a new one would be much smaller. */
bool ls_index_is_bloated(const LsIndex *index);
