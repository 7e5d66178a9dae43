/* What lifestream-feed-reader is told and what it answers, and the limits of both. */
#pragma once

#include <glib.h>

#define LS_SYNDICATION_MAX_MIB 16
#define LS_SYNDICATION_MAX_BYTES ((size_t)LS_SYNDICATION_MAX_MIB << 20)
#define LS_SYNDICATION_MAX_ANSWER ((size_t)32 << 20)
/* Of more items, the newest are read. */
#define LS_SYNDICATION_MAX_ITEMS 1000
/* A feed with more than this is refused. */
#define LS_SYNDICATION_MAX_LISTED 20000
#define LS_SYNDICATION_MAX_CANDIDATES 10
/* An item with a longer address is left out, and a longer id is replaced by its hash. */
#define LS_SYNDICATION_MAX_URL 4096
#define LS_SYNDICATION_MAX_ID 500
/* Longer texts are cut. */
#define LS_SYNDICATION_MAX_LINE 500
#define LS_SYNDICATION_MAX_SUMMARY 400

#define LS_OPML_MAX_MIB 4
#define LS_OPML_MAX_BYTES ((size_t)LS_OPML_MAX_MIB << 20)
#define LS_OPML_MAX_LISTED 10000
#define LS_OPML_MAX_TAGS 20

/* It is told whether the document is OPML, the address that it came from, and the charset of its header. */
#define LS_SYNDICATION_DESCRIPTION "(bmsms)"

/* Id, address, title, summary, author and time. */
#define LS_SYNDICATION_ITEM "(sssssx)"
/* Why there is nothing; the title, the site's address and the items; and, of a page, where its feed may be.
 */
#define LS_SYNDICATION_ANSWER "(msssa" LS_SYNDICATION_ITEM "as)"

/* Line, address as written, title, the site's address, and tags. */
#define LS_OPML_FEED "(usssas)"
/* Why there is nothing, and the feeds. */
#define LS_OPML_ANSWER "(msa" LS_OPML_FEED ")"
