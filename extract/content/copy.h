/* The kept blocks as a reading copy. */
#pragma once

#include "extract/content/outline.h"

/* Markup that is written anew, not filtered: only the elements and attributes named in copy.c, with all
 * text and values escaped. So it is inert, and stays so wherever it is cut. @base may be NULL.
 * A first heading that is the @title is left out, since whoever shows the copy shows that. Writing stops soon
 * after @limit bytes. */
GString *ls_copy_html(const LsOutline *outline, const bool *kept, const char *title, GUri *base,
                      size_t limit);
