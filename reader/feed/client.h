/* Has strangers' feeds read by lifestream-feed-reader, the only program that parses them. */
#pragma once

#include "common/event.h"
#include "extract/article.h"
#include "reader/feed/answer.h"

/* Strings are plain text in one line of valid UTF-8, and never NULL: what the feed does not say is "". */
typedef struct {
    const char *id;      /* the feed's own, which may be missing, change, or be shared by several items */
    const char *url;     /* absolute, and ls_url_normalize() accepts it */
    const char *title;   /* the start of the summary, if the feed gives none */
    const char *summary; /* its start */
    const char *author;
    gint64 published; /* or LS_TIME_NONE. It may lie in the future */
} LsSyndicatedItem;

/* A feed, or else a page with the addresses at which its feed may be. */
typedef struct {
    const char *title;
    const char *site_url;
    GArray *items;         /* LsSyndicatedItem, in the feed's order, without those that have no address */
    GPtrArray *candidates; /* empty for a feed. For a page, addresses to try in turn until one is a feed */
    GStringChunk *strings;
} LsSyndication;

void ls_syndication_free(LsSyndication *syndication);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsSyndication, ls_syndication_free)

/* Takes @syndication. Without one, @error is a sentence for the user, and LS_ERROR_TRANSIENT if the document
 * is not to blame. */
typedef void (*LsSyndicationDone)(LsSyndication *syndication, const GError *error, void *data);

/* Calls @done later. Use it from the main thread only. @document's strings are copied, but its bytes are not:
 * keep them until then. Its url is the one after redirects, and its media type is not needed. */
void ls_syndication_read(const LsDocument *document, LsLane lane, LsSyndicationDone done, void *data);

/* Trusts nothing in the child's @answer: whatever it holds, the result is within the limits or an error. */
LsSyndication *ls_syndication_unpack(GBytes *answer, GError **error);

/* One <outline> of an OPML file. Strings are as above. */
typedef struct {
    guint line;
    const char *url; /* not checked */
    const char *title;
    const char *site_url;
    GPtrArray *tags; /* not checked: its folders as one path, and its categories */
} LsOutline;

typedef struct {
    GArray *outlines; /* LsOutline; a feed may be listed several times */
    GStringChunk *strings;
} LsOpml;

void ls_opml_free(LsOpml *opml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsOpml, ls_opml_free)

/* Blocks. Off the main thread it needs the main loop to run. Fails as ls_syndication_read() does. */
LsOpml *ls_opml_read(const char *bytes, size_t length, GError **error);
LsOpml *ls_opml_unpack(GBytes *answer, GError **error);
