/* Files of NAME=value lines, as people write them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds the lines of @path, if it exists, to @variables, which has the form of an environment. */
bool ls_settings_file_read(const char *path, char ***variables, GError **error);
