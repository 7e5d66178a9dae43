/* Settles what is known about a page: what it declares first, then what it shows. */
#pragma once

#include "extract/content/outline.h"
#include "extract/meta/declared.h"

/* What the page's relative addresses are relative to, or NULL. @url may be NULL. */
GUri *ls_metadata_base(const LsDeclared *declared, const char *url);

/* Sets all of @article but its kind, title, text and reading copy. */
void ls_metadata_fill(LsArticle *article, const LsDeclared *declared, const LsOutline *outline,
                      const bool *kept, const char *url);
