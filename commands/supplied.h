/* HTML that comes with a save or an import, read in place of a fetch. */
#pragma once

#include "common/event.h"
#include "reader/reader.h"

#define LS_SUPPLIED_MAX_BYTES ((size_t)50 * 1024 * 1024)

/* Gets the content.fetched, which it takes, or NULL and the reason why the HTML held no page to keep. */
typedef void (*LsSuppliedDone)(LsEvent *content, const char *reason, void *data);

/* Reads a page, as the effect of the link.added @cause. @html is UTF-8, and must last until @done is called
 * from the main loop. */
void ls_supplied_read_page(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                           void *data);

/* The same for an article that was already cut out of its page: all of it is kept, and only cleaned. */
void ls_supplied_read_article(const LsEvent *cause, const char *html, size_t length, LsSuppliedDone done,
                              void *data);
