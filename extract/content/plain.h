/* The kept blocks as plain text. */
#pragma once

#include "extract/content/outline.h"

/* A block a line, but the cells of a table row share one, with tabs between them. */
GString *ls_blocks_text(const LsHtml *page, const bool *kept);
