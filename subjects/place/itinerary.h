/* From fixes to the stays and journeys of the person who carried the devices. Pure. */
#pragma once

#include "subjects/place/spot.h"

/* A device that is silent for longer was not just lying still. */
#define LS_LONGEST_SILENCE (4 * G_TIME_SPAN_DAY)

/* A stay, or a journey. */
typedef struct {
    gint64 since;
    gint64 until;
    LsSpot spot;  /* of a stay */
    bool goes_on; /* a stay that lasts until now */
    GArray *path; /* of a journey: two or more LsFix, from one end to the other. NULL for a stay */
} LsLeg;

/* An array of LsLeg in order of time, of which none overlap. @all the fixes may be of any devices, in any
 * order. */
GArray *ls_itinerary(const GArray *all, gint64 now);

/* The same, where @all are of one track, in order of time. */
GArray *ls_itinerary_of_track(const GArray *all, gint64 now);

/* The part of a journey's path between two times, which it must overlap. */
GArray *ls_path_between(const GArray *path, gint64 since, gint64 until);

double ls_path_length(const GArray *path);
