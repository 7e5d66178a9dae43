#pragma once

#include <glib.h>

/* As much of a page's text as is read. */
#define LS_WORD_VECTOR_CHARACTERS 3000

/* Stands in for a model's vector: pages that use the same words point the same way. NULL if there are no
 * words.
 * @language may be NULL. */
GBytes *ls_word_vector(const char *title, const char *description, const char *text, const char *language);
