/* The path and the query of a call to the API. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* @prefix, then @segment escaped for a path, then @suffix. */
GString *ls_path_new(const char *prefix, const char *segment, const char *suffix);

/* Adds a query parameter, unless @value is NULL. */
void ls_path_add(GString *path, const char *name, const char *value);

/* The same, for a time as people type it. */
bool ls_path_add_time(GString *path, const char *name, const char *when, GError **error);

/* The same, for the time zone of this machine. */
void ls_path_add_zone(GString *path);
