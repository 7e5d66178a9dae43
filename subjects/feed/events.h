#pragma once

#include "common/event.h"
#include "subjects/feed/id.h"

extern const LsEventType ls_feed_subscribed;
extern const LsEventType ls_feed_edited;
extern const LsEventType ls_feed_unsubscribed;
extern const LsEventType ls_feed_polled;

extern const LsEventType ls_feed_item_found;
extern const LsEventType ls_feed_item_saved;
extern const LsEventType ls_feed_item_dismissed;
extern const LsEventType ls_feed_item_restored;

#define LS_FEED_MAX_TITLE_BYTES 500

/* How an item is found: for the inbox, to be saved, or as part of the feed's backlog. */
#define LS_ITEM_WAITING "waiting"
#define LS_ITEM_SAVING "saving"
#define LS_ITEM_EARLIER "earlier"
/* What becomes of it. */
#define LS_ITEM_SAVED "saved"
#define LS_ITEM_DISMISSED "dismissed"

/* The link.added that saves the item which the event @found_id found. */
LsEvent *ls_feed_item_link(LsDraft draft, const char *found_id, const char *feed_id, const char *url,
                           const char *title, char **tags, GError **error);

/* Whether @event is such a link.added. It names the item as its cause, but is not erased with it: whoever
 * forgets a feed keeps what they saved from it. The SQL function outlives_cause() says the same. */
bool ls_outlives_cause(const LsEvent *event);

/* The host of a feed's address, which unlike the rest of it is no secret. */
char *ls_feed_host(const char *address);
