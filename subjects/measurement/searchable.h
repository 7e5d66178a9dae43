/* Search sees a sensor as one thing, whichever of the two kinds its events are of. */
#pragma once

#include "subjects/words/searchable.h"

/* @events is a GPtrArray with one of each of the sensor's series. */
LsSearchable *ls_sensor_searchable(const void *events);

/* For an LsKind. */
#define LS_FOUND_AS_SENSOR                                    \
    .found_as = "sensor", .searchable = ls_sensor_searchable, \
    .found_by = "subjects/measurement/sql/stand-for-sensors"
