/* Settings: environment variables, each declared once in a table with its default and its check. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Reads the environment, and the files that NAME_FILE variables point to, and checks every value.
 * Call it once, before any thread starts. */
bool ls_settings_load(GError **error);

/* The value in force, or NULL if there is none and no default. @name must be in the table. */
const char *ls_setting(const char *name);
guint ls_setting_number(const char *name);
bool ls_setting_flag(const char *name);
