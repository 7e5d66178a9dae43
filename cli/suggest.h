/* What someone meant by a mistyped word. */
#pragma once

#include <glib.h>

/* Those of @words that are nearest to @typed, as `"a" or "b"`; NULL if none is near, or @typed is one of
 * them. */
char *ls_suggest(const char *typed, const char *const *words);
