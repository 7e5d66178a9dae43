/* Importing an iCalendar file. It brings back what was forgotten, as saving a link again does. */
#pragma once

#include "commands/outbox.h"

/* Blocks, and returns a report. @name stands in if the calendar has none, and may be NULL. */
json_t *ls_import_calendar(LsOutbox *outbox, LsDb *db, GBytes *file, const char *name, GError **error);
