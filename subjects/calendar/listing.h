/* What a calendar lists at one moment, with its recurrences expanded. */
#pragma once

#include "subjects/calendar/appointment.h"

/* Recurring events are expanded within this. It moves once a month, so that most polls find nothing new. */
typedef struct {
    gint64 since;
    gint64 until;
} LsCalendarWindow;

LsCalendarWindow ls_calendar_window(gint64 now);

typedef enum {
    LS_SERIES_WHOLE,
    LS_SERIES_PART,   /* only occurrences that were changed, as in an invitation to one of them */
    LS_SERIES_UNREAD, /* it is there, but could not be read */
} LsSeriesExtent;

/* An event with all its occurrences, which may be one. */
typedef struct {
    LsSeriesExtent extent;
    gint64 first; /* its start, even if it does not occur then */
} LsSeries;

typedef struct {
    LsAppointment appointment; /* without its calendar */
    const char *subject_id;
    const char *digest;
    LsMoment start, end;
} LsListed;

typedef struct {
    const char *name;
    LsCalendarWindow window;
    GHashTable *series;   /* uid to LsSeries */
    GArray *appointments; /* LsListed; those of a series that read alike are in order */
    GPtrArray *warnings;  /* about some of what could not be read as it was meant */
    guint unread;         /* events */
    GStringChunk *strings;
} LsListing;

LsListing *ls_listing_new(const char *name, LsCalendarWindow window);
void ls_listing_free(LsListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsListing, ls_listing_free)

/* A copy that lasts as long as @listing. */
char *ls_listing_keep(LsListing *listing, const char *text);

void ls_listing_add_series(LsListing *listing, const char *uid, LsSeries series);

/* The strings must last as long as @listing. False if @appointment is not valid. */
bool ls_listing_add(LsListing *listing, const LsAppointment *appointment);
