/* Few words hang on a heading or a short list item, so the forests care little for them. Readers do. */
#pragma once

#include "extract/content/outline.h"

/* Adds to the @kept blocks those that would be missed between them. */
void ls_mend_gaps(const LsOutline *outline, bool *kept);
