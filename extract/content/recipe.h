/* A recipe is useless without one of its ingredients or steps, and these look like menus to the forests. */
#pragma once

#include "extract/content/outline.h"

/* Keeps the blocks that the page calls ingredients or steps, in its markup or in the @declared lines of its
 * JSON-LD, which may be NULL. */
void ls_keep_recipe(const LsOutline *outline, const GPtrArray *declared, bool *kept);
