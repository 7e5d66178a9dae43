/* One line on standard error for each g_debug(), g_message() and g_warning(). */
#pragma once

#include <glib.h>

/* Call it once the settings are loaded. */
void ls_log_start(const char *program);

/* Something that is tried again and again, whose failure is worth one line and not one for each try. */
typedef struct {
    char *reason;
} LsTrouble;

/* Logs @error unless it was the last one too. With NULL, logs that the trouble is over, if there was any. */
void ls_trouble_report(LsTrouble *trouble, const char *doing, const GError *error);
