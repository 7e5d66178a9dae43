#pragma once

#include <stdbool.h>

/* Whether a tag's name tells what to do with a link or where it came from, and not what it is about. Three
 * links to read later may well be alike by chance, so their likeness alone cannot tell. */
bool ls_tag_is_chore(const char *name);
