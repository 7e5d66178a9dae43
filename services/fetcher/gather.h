/* All that one link needs fetched: its page, the later parts of its article, and the page that it declares
 * itself a copy of. */
#pragma once

#include "reader/source.h"
#include "services/fetcher/fetch.h"

/* Is called as ls_fetch() is, and adds to @sources the documents of the page and its parts. */
void ls_gather(const LsLink *link, LsLane lane, LsSources *sources, LsFetchDownloaded downloaded,
               LsFetchDone done, void *data);
