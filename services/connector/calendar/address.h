/* A calendar's address, which is a secret: whoever has it can read the calendar. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *url;      /* http or https */
    char *id;       /* tells nothing of it */
    char **secrets; /* what a calendar might repeat of it, the longest first */
} LsFeedAddress;

/* @text has passed the setting's check. */
LsFeedAddress ls_feed_address_parse(const char *text);
void ls_feed_address_clear(LsFeedAddress *address);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsFeedAddress, ls_feed_address_clear)

/* The user chose only the first server. It may not send us to a plain port of another, such as one at home.
 */
bool ls_feed_may_redirect(const char *from, const char *to);
