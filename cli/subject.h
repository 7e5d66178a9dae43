/* Subjects as people name them. */
#pragma once

#include <glib.h>

/* The id of the link whose URL @text is, or else @text itself. */
char *ls_subject_argument(const char *text);

/* @prefix, then @segment escaped for a path, then @suffix. */
GString *ls_path_new(const char *prefix, const char *segment, const char *suffix);
