/* What a VEVENT says besides its times. */
#pragma once

#include <glib.h>
#include <libical/ical.h>

/* The value of the X- property @name, or NULL. */
const char *ls_ical_extension(icalcomponent *component, const char *name);

/* Valid UTF-8 of at most @limit bytes, without space around it. @text may be NULL. */
char *ls_ical_text(const char *text, size_t limit);

/* Begins an LS_CALENDAR_WORDING in @builder. @event may be a changed occurrence of @master, which may be
 * NULL.
 * @owner is the name of the calendar, which in Google's is its owner's address. */
void ls_ical_wording_add(GVariantBuilder *builder, icalcomponent *event, icalcomponent *master,
                         const char *owner);
