/* What the user gives a command to read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LS_STANDARD_INPUT "-"

/* All of the file @name, which may be a pipe. An error does not name it. */
GString *ls_input_read(const char *name, size_t limit, GError **error);

/* Asks on standard error, and reads a line of standard input. */
bool ls_input_agrees(const char *question);
