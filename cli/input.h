/* What the user gives a command to read. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* All of @file, which may be a pipe. */
GString *ls_input_read(FILE *file, size_t limit, GError **error);
