/* What the second forest is told besides: what the first one made of each block's neighbours, groups
 * and kin. A heading is content if the text under it is; a fine paragraph among teasers is a teaser. */
#pragma once

#include "extract/content/outline.h"

/* A row for each of the blocks in @chosen: its row of the @glance, and more columns.
 * @chances are what the first forest found, for all blocks. */
LsTable *ls_review(const LsOutline *outline, const LsTable *glance, const float *chances, const guint *chosen,
                   guint chosen_count);
