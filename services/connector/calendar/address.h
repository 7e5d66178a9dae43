/* A calendar's address, which is a secret: whoever has it can read the calendar. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *url;      /* http or https */
    char *id;       /* tells nothing of it */
    char **secrets; /* what a calendar might repeat of it, the longest first */
} LsCalendarAddress;

/* @text has passed the setting's check. */
LsCalendarAddress ls_calendar_address_parse(const char *text);
void ls_calendar_address_clear(LsCalendarAddress *address);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsCalendarAddress, ls_calendar_address_clear)

/* The user chose only the first server. It may not send us to a plain port of another, such as one at home.
 */
bool ls_calendar_may_redirect(const char *from, const char *to);
