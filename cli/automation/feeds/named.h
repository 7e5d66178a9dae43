/* Feeds as people name them. */
#pragma once

#include "common/json.h"

/* The one feed that has @word as its id or the beginning of that, or as its address, its title or its host.
 */
json_t *ls_feed_named(const char *word, GError **error);
