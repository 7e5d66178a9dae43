/* What lifestream-calendar-reader is told and what it answers, and the limits of both. */
#pragma once

#include "subjects/calendar/listing.h"

#define LS_CALENDAR_MAX_MIB 32
#define LS_CALENDAR_MAX_BYTES ((size_t)LS_CALENDAR_MAX_MIB << 20)
#define LS_CALENDAR_MAX_ANSWER (3 * LS_CALENDAR_MAX_BYTES)
#define LS_CALENDAR_MAX_APPOINTMENTS 100000
#define LS_CALENDAR_MAX_WARNINGS 10
/* Longer texts are cut. */
#define LS_CALENDAR_MAX_LINE 500
#define LS_CALENDAR_MAX_DESCRIPTION 4000

/* It is told an LsCalendarWindow, and answers with a GVariant. */

/* Title, location, description and status; and the occurrence, start and end of each that has them. */
#define LS_CALENDAR_WORDING "(ssssa(sss))"
/* The uid, then an LsSeries. */
#define LS_CALENDAR_SERIES "(suxa" LS_CALENDAR_WORDING ")"
/* Why there is nothing, the calendar's name, and warnings. Neither the reason nor a warning quotes it. */
#define LS_CALENDAR_ANSWER "(mssasa" LS_CALENDAR_SERIES ")"
