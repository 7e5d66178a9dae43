/* One line on standard error for each g_debug(), g_message() and g_warning(). */
#pragma once

#include "common/event.h"

/* Call it once the settings are loaded. */
void ls_log_start(const char *program);

/* A line that carries the ids of @event. */
void ls_log_event(GLogLevelFlags level, const LsEvent *event, const char *what);

/* Something that is tried again and again, whose failure is worth one line and not one for each try. */
typedef struct {
    char *reason;
} LsTrouble;

/* Every service but the materializer meets this for a moment at the first start, and after an upgrade. */
#define LS_NOT_SET_UP "the materializer has not set the database up yet"

/* Logs @error unless it was the last one too. With NULL, logs that the trouble is over, if there was any.
 * LS_NOT_SET_UP is no trouble in a program's first 20 seconds. */
void ls_trouble_report(LsTrouble *trouble, const char *doing, const GError *error);
