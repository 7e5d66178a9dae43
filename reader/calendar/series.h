/* The VEVENTs that share a UID, as occurrences. */
#pragma once

#include "reader/calendar/answer.h"
#include "reader/calendar/times.h"

typedef struct {
    icalcomponent *component;
    LsIcalZones *zones;
} LsIcalEvent;

/* What the series of one calendar share. */
typedef struct {
    LsCalendarWindow window;
    const char *name;
    GPtrArray *warnings;
    gint64 budget; /* of steps through rules */
    guint appointments;
} LsIcalReading;

/* A floating LS_CALENDAR_SERIES of @events (LsIcalEvent). */
GVariant *ls_ical_series(LsIcalReading *reading, const char *uid, const GArray *events);
