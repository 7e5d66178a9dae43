/* Where a page sends its reader next. */
#pragma once

#include "extract/html/page.h"

/* Sets refresh_url if a script is all there is to the page, and next_url if @article goes on elsewhere. Call
 * it once the article's kind is known. @base may be NULL. */
void ls_onward_fill(LsArticle *article, const LsHtml *page, const LsDocument *document, GUri *base);
