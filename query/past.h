/* The library as it was, folded from the events that had occurred by a time. Merged links, renamed tags and
 * annotations are as they were then too. */
#pragma once

#include "query/links.h"

/* As ls_entry_load() with LS_DETAIL_FULL. */
json_t *ls_past_entry(LsDb *db, const char *subject_id, gint64 as_of, GError **error);

/* As ls_links_list(), but always the last saved first. No index knows the past, so every link is folded to
 * see whether it matches, and a page that takes too long ends early: it may even be empty, yet have a "next".
 */
json_t *ls_past_links(LsDb *db, const LsLinkQuery *query, gint64 as_of, const LsPaging *paging,
                      GError **error);
