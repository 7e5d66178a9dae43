/* iCalendar (RFC 5545) in, appointments out. */
#pragma once

#include "reader/calendar/answer.h"

/* Returns an LS_CALENDAR_ANSWER, whatever @text is. */
GBytes *ls_calendar_expand(const char *text, LsCalendarWindow window);
