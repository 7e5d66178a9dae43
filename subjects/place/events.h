/* The types of the events about where the user was. */
#pragma once

#include "common/event.h"
#include "subjects/place/spot.h"

#define LS_GPX_SOURCE "import:gpx"

#define LS_DEVICE_MAX_BYTES 100
#define LS_PLACE_DEFAULT_RADIUS 120.0

extern const LsEventType ls_location_recorded;
extern const LsEventType ls_place_named;

/* The event of @fix, whose id is the same for the same device and instant. @altitude may be NAN. */
LsEvent *ls_location_event(LsDraft draft, const char *device, const LsFix *fix, double altitude,
                           GError **error);
