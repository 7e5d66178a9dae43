/* Which of a page's images illustrate its content, and where they really are. */
#pragma once

#include "extract/content/outline.h"

/* Sets @marks, which has a byte for each node, to 1 at the images that stand among the @kept blocks. */
void ls_images_mark(const LsOutline *outline, const bool *kept, guint8 *marks);

/* The absolute address of an <img>, even one that a script was to load later; or NULL. */
char *ls_image_source(const LsTree *tree, guint node, GUri *base);
