/* The page that shows, with its text, which an agent's abridged events lack. */
#pragma once

#include "common/db.h"
#include "subjects/link/link.h"

/* Sets @page to the content.fetched that @link shows, or that its entry does; to NULL if there is none. */
bool ls_shown_load(LsDb *db, const LsLink *link, LsEvent **page, GError **error);
