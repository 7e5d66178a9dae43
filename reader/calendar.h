/* Has strangers' calendars read by lifestream-calendar-reader, the only program that parses them. */
#pragma once

#include "reader/calendar/answer.h"

/* Blocks. Off the main thread it needs the main loop to run. @secrets, which may be NULL, are taken out of
 * every text. Fails with LS_ERROR_TRANSIENT if the calendar is not to blame. */
LsListing *ls_calendar_read(GBytes *calendar, LsCalendarWindow window, const char *const *secrets,
                            GError **error);

/* Trusts nothing in the child's @answer: whatever it holds, the result is within the limits or an error. */
LsListing *ls_calendar_unpack(GBytes *answer, LsCalendarWindow window, const char *const *secrets,
                              GError **error);
