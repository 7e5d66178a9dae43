/* The track points of a GPX file. No tree is built, and no entity is read or expanded. */
#pragma once

#include "subjects/place/spot.h"

/* @altitude may be NAN. Returning false, with @error set, ends the reading. */
typedef bool (*LsGpxHandler)(const LsFix *fix, double altitude, void *data, GError **error);

typedef struct {
    gint64 skipped;  /* track points without a time or a position */
    int broken_line; /* where a file that has points stops being XML, or 0 */
} LsGpxFaults;

/* Fails if it found no point to hand on. An error quotes nothing of the file. */
bool ls_gpx_read(const char *bytes, size_t length, LsGpxHandler handle, void *data, LsGpxFaults *faults,
                 GError **error);
