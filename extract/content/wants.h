/* Which nodes of a page go into its reading copy. */
#pragma once

#include "extract/content/outline.h"

typedef enum {
    LS_UNWANTED,
    LS_WANTED,
    LS_STARTS_BLOCK
} LsWant;

/* An LsWant for each node. Those of the @kept blocks are wanted, with their pictures, captions and ancestors,
 * but not a first heading that is the @title. */
guint8 *ls_wants_find(const LsOutline *outline, const bool *kept, const char *title);
