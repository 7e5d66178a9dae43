/* All that one link needs fetched: its page, the later parts of its article, and the page that it declares
 * itself a copy of. */
#pragma once

#include "services/fetcher/fetch.h"

/* Is called as ls_fetch() is. */
void ls_gather(const LsLink *link, LsLane lane, LsFetchDownloaded downloaded, LsFetchDone done, void *data);
