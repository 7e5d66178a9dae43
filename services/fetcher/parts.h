/* An article that comes in several parts, fetched one after the other and joined. */
#pragma once

#include "reader/source.h"
#include "services/fetcher/fetch.h"

enum {
    LS_PARTS_MOST = 20,
    LS_PARTS_MAX_BYTES = 1000 * 1000, /* of text, and again of reading copy: as for one page */
};

/* @problem says why a part is missing, or is NULL. It is valid during the call. */
typedef void (*LsPartsDone)(const char *problem, void *data);

/* Adds its later parts to @article, which was read at @url, and sets `truncated` at a limit. Calls @done
 * once, perhaps before it returns. @link, @article and @url must last until then. The parts go to @sources,
 * unless that is NULL. */
void ls_parts_fetch(const LsLink *link, LsLane lane, LsSources *sources, LsArticle *article, const char *url,
                    LsPartsDone done, void *data);

/* False if @whole has no room for @part. */
bool ls_parts_append(LsArticle *whole, const LsArticle *part);
