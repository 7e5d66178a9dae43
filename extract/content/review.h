/* What the second forest is told besides: what the first one made of each block's neighbours, groups
 * and kin. A heading is content if the text under it is; a fine paragraph among teasers is a teaser. */
#pragma once

#include "extract/content/outline.h"

/* Adds columns to the glance's @table, given the @chances that its forest found. */
void ls_review(LsTable *table, const LsOutline *outline, const float *chances);
