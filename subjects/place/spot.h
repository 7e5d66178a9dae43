/* Points on the globe. Lengths are in metres. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    double latitude;
    double longitude;
} LsSpot;

/* Where a device was at one instant. */
typedef struct {
    gint64 time;
    LsSpot spot;
    double accuracy; /* 0 if it is not known */
    guint device;    /* any number that tells it from the others */
    bool from_file;  /* of a recording, between which a silence says nothing */
} LsFix;

/* The error does not quote it. */
bool ls_spot_check(LsSpot spot, GError **error);

double ls_spot_distance(LsSpot a, LsSpot b);

/* The spot @share of the way from @from to @to, the short way round. */
LsSpot ls_spot_towards(LsSpot from, LsSpot to, double share);

/* "850 m", "4.2 km", "312 km" */
char *ls_distance_text(double metres);

/* "25 min", "8 h 10 min", "61 h" */
char *ls_stay_length_text(GTimeSpan length);
