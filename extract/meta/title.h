/* Chooses a page's title. Its window title, its titles for sharing and its main headings are cut at
 * separators such as " | ", and a forest picks among the pieces, mostly by how many sources agree. */
#pragma once

#include "extract/content/outline.h"
#include "extract/meta/declared.h"

typedef struct {
    GPtrArray *texts;
    LsTable *table; /* a row for each text */
    bool *doubtful; /* for each text */
} LsTitles;

/* @url may be NULL. */
LsTitles ls_titles_gather(const LsOutline *outline, const LsDeclared *declared, const char *url);
void ls_titles_clear(LsTitles *titles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsTitles, ls_titles_clear)

/* NULL if there is no candidate. */
const char *ls_titles_choose(const LsTitles *titles, const LsModel *model);
