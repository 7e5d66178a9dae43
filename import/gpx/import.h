/* A GPX file's points to events. */
#pragma once

#include "commands/outbox.h"

/* Returns a report: see GpxReport in openapi.yaml. Points that @device has already are left alone. */
json_t *ls_gpx_import(GMappedFile *file, const char *device, LsDb *db, LsOutbox *outbox, GError **error);
