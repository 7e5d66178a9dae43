/* Chooses a page's title. Its window title, its titles for sharing and its main headings are cut at
 * separators such as " | ", and a forest picks among the pieces, mostly by how many sources agree. */
#pragma once

#include "extract/content/outline.h"
#include "extract/meta/declared.h"

typedef struct {
    GPtrArray *texts;
    LsTable *table; /* a row for each text */
    bool *doubtful; /* for each text */
    guint *bare;    /* for each text, the one that says the same without a heading's additions */
} LsTitles;

/* The title as the page shows it, and as a list should. Mostly they are the same. */
typedef struct {
    const char *shown, *bare;
} LsTitle;

/* @url may be NULL. */
LsTitles ls_titles_gather(const LsOutline *outline, const LsDeclared *declared, const char *url);
void ls_titles_clear(LsTitles *titles);

/* Both are NULL if there is no candidate. */
LsTitle ls_titles_choose(const LsTitles *titles, const LsModel *model);
