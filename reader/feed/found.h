/* What has been found in a document so far. Each format fills it, and it becomes the answer. */
#pragma once

#include "reader/feed/answer.h"

#include <stdbool.h>

/* Any string may be NULL. */
typedef struct {
    char *id;
    char *url;
    char *media_url; /* of a podcast's episode, say */
    char *title;
    char *summary;
    char *author;
    gint64 published;
    guint place;
} LsFoundItem;

typedef struct {
    char *base; /* for relative addresses */
    char *title;
    char *site_url;
    GArray *items;
    guint listed; /* with those that were left out */
    GPtrArray *candidates;
    const char *problem; /* why all this is of no use, or NULL */
} LsFound;

/* @url is the document's, or NULL. */
LsFound ls_found_new(const char *url);
void ls_found_clear(LsFound *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsFound, ls_found_clear)

/* Takes @site_url. Call it before any item is read. */
void ls_found_set_site(LsFound *found, char *site_url);

/* Counts an item that is about to be read. False once there are too many. */
bool ls_found_count(LsFound *found);

/* Takes the strings of @item. */
void ls_found_add(LsFound *found, LsFoundItem item);

/* An LS_SYNDICATION_ANSWER. */
GBytes *ls_found_pack(LsFound *found);
