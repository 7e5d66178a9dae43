/* Entries by their tags, states and dates, from the table links. These are as in find.h. */
#pragma once

#include "query/search/find.h"

bool ls_list_can_answer(const LsTerm *term);

bool ls_list_find(const LsFinder *finder, const LsTerm *term, const LsPaging *paging, GPtrArray *ids,
                  char **next, GError **error);
gint64 ls_list_count(LsDb *db, const LsTerm *term, GError **error);

/* A page of the entries @among. */
bool ls_list_sort(const LsFinder *finder, const GPtrArray *among, const LsPaging *paging, GPtrArray *ids,
                  char **next, GError **error);
