/* Which of a page's images illustrate its content, and where they really are. */
#pragma once

#include "extract/content/outline.h"

/* Sets @marks, which has a byte for each node, to 1 at the images and players that stand among the @kept
 * blocks. */
void ls_images_mark(const LsOutline *outline, const bool *kept, guint8 *marks);

/* Also keeps the captions of the @marked images and players. */
void ls_images_keep_captions(const LsOutline *outline, const guint8 *marked, bool *kept);

/* Also keeps the captions that are plain sentences amid the @kept text. Others, such as credits, mean nothing
 * without their picture, and are only in the reading copy. */
void ls_images_keep_sentences(const LsOutline *outline, bool *kept);

/* The absolute address of an <img>, even one that a script was to load later; or NULL. */
char *ls_image_source(const LsTree *tree, guint node, GUri *base);
