/* Links from one place in a page to another, such as to a footnote or a section. */
#pragma once

#include "extract/content/outline.h"

/* Also keeps the notes whose marks stand in the @kept blocks. */
void ls_anchors_keep_notes(const LsOutline *outline, bool *kept);

#define LS_ANCHOR_OF_ITSELF G_MAXUINT

/* Numbers the places that the @wanted links lead to, from 1, if they are wanted too. The result has that
 * number at such a link and at the text or picture where its place starts, and 0 at other nodes. It is NULL
 * if there are no such links. A link around its own place, as in many headings, has LS_ANCHOR_OF_ITSELF.
 * @base may be NULL. */
guint *ls_anchors_number(const LsHtml *page, const guint8 *wanted, GUri *base);
