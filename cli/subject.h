/* Subjects as people name them. */
#pragma once

#include "common/json.h"

/* The subject id of a link that the user named by that, or by its URL. */
char *ls_link_argument(const char *text, GError **error);

/* The same for several, as an array. */
json_t *ls_link_arguments(char *const *words, int count, GError **error);

/* The id of the link whose URL @text is, or else @text itself. */
char *ls_subject_argument(const char *text);
