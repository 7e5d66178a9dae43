/* Finding a page's pictures. No network. */
#pragma once

#include <glib.h>

/* The addresses of the pictures in a reading copy, each once and in their order. */
GPtrArray *ls_addresses_in_copy(const char *reading_html);

/* Adds the data: addresses in a page's @source to @found, as slices under the names that its reading copy has
 * for them. */
void ls_addresses_embedded(GBytes *source, GHashTable *found);
