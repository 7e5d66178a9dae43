/* Who wrote a page and when, as it shows them to its readers: for pages that declare neither. */
#pragma once

#include "extract/content/outline.h"

/* Both look from a little before the first of the @kept blocks, and return NULL if they find nothing. */
char *ls_byline_author(const LsOutline *outline, const bool *kept);
char *ls_byline_date(const LsOutline *outline, const bool *kept);

/* @text without a leading "By" or anything after the name. NULL if it is NULL, or no name. */
char *ls_byline_name(const char *text);
