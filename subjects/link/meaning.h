/* What an embedding model is shown of a link, and the vectors that the log has for it. */
#pragma once

#include "subjects/link/link.h"

/* A fetcher announces here that it has begun on a page that someone waits for. */
#define LS_PAGE_COMING_SUBJECT "lifestream.page-coming"

/* NULL if there is nothing to show yet, or the link is in the trash. It points into @link; g_free() it. */
LsMeaning *ls_link_meaning(const LsLink *link);

/* The link's page must not be abridged. */
char *ls_meaning_text(const LsMeaning *meaning);

/* The vector that @model gave for this text; else, with @is_current false, its last for an earlier one, or
 * NULL. */
GBytes *ls_meaning_find(const LsMeaning *meaning, const char *model, bool *is_current);

/* The embedding.computed for it. Every @agent gives it the same id. */
LsEvent *ls_meaning_record(const LsMeaning *meaning, const char *agent, const char *model, GBytes *vector,
                           LsLane lane, GError **error);
