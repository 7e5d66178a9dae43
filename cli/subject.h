/* Subjects as people name them. An id may be cut short, so the client must be open. */
#pragma once

#include "common/json.h"

#define LS_LINK_KIND "link:"

/* The subject id of a link that the user named by that, or by its URL. */
char *ls_link_argument(const char *text, GError **error);

/* The same for several, as an array. */
json_t *ls_link_arguments(char *const *words, int count, GError **error);

/* The id of the link whose URL @text is, the id that it begins, or else @text itself. */
char *ls_subject_argument(const char *text, GError **error);

/* The same, where an event or a correlation will do too. */
char *ls_traced_argument(const char *text, GError **error);
