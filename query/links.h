/* The library, a page of entries at a time. */
#pragma once

#include "query/entry.h"
#include "query/page.h"

/* The entries outside the trash, the last saved first. */
json_t *ls_links_list(LsDb *db, const LsPaging *paging, GError **error);
