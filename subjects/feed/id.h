/* The ids of feeds and of their items: a prefix and a key, which is 16 hex digits of a hash. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_FEED "web.feed"
#define LS_FEED_ITEM "web.feed_item"
#define LS_FEED_PREFIX "feed:"
#define LS_FEED_ITEM_PREFIX "item:"

typedef struct {
    char text[17];
} LsFeedKey;

LsFeedKey ls_feed_key(const char *part, ...) G_GNUC_NULL_TERMINATED;

/* Whether @text is @prefix and a key. */
bool ls_is_feed_key(const char *prefix, const char *text);

/* The error names @field. */
bool ls_check_feed_key(const char *field, const char *prefix, const char *text, GError **error);

/* The same for every spelling of @address, whatever its password. NULL if it is no web address. */
char *ls_feed_address_id(const char *address, GError **error);
