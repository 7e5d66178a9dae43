/* The events that bring the ledger up to what a calendar lists. Pure; docs/calendar.md gives the rules. */
#pragma once

#include "subjects/calendar/known.h"

/* How the id of a calendar that is polled begins. */
#define LS_FEED_PREFIX "feed:"

typedef struct {
    const LsListing *listing;
    const LsKnownAppointments *known;
    const char *feed_id;         /* NULL for a file */
    const char *const *feed_ids; /* of all that are polled */
    LsDraft draft;               /* what the events have in common */
    gint64 now;
    GTimeZone *zone;         /* in which an event occurs whose appointment has none */
    GHashTable *passed_over; /* the ids of those that are listed in a forgotten span; or NULL */
} LsCalendarNews;

typedef struct {
    guint added, changed, removed, unchanged;
} LsCalendarTally;

bool ls_calendar_changes_add(GPtrArray *events, const LsCalendarNews *news, LsCalendarTally *tally,
                             GError **error);
