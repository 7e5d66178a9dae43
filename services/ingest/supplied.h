/* HTML that comes with a save or an import, read in place of a fetch. */
#pragma once

#include "reader/reader.h"
#include "services/ingest/write.h"

#define LS_SUPPLIED_MAX_BYTES ((size_t)50 * 1024 * 1024)

/* Gets the content.fetched, which it takes, or NULL and the reason why the HTML held no page to keep. */
typedef void (*LsSuppliedDone)(LsEvent *content, const char *reason, void *data);

/* Commits @write with the link.added @added and the page in @html, which it takes. The answer is the receipt,
 * or @then's. If the HTML is of no use, the link is still saved, and fetched as any other. Returns true. */
bool ls_supplied_save(LsWrite *write, const LsEvent *added, json_t *html, LsHandler then);

/* Reads an article that was already cut out of its page, as the effect of the link.added @cause: all of it is
 * kept, and only cleaned. @html is UTF-8, and must last until @done is called from the main loop. */
void ls_supplied_read_article(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                              void *data);
