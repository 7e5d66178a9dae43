/* What is known of the markup of the few platforms that people save most. */
#pragma once

#include "extract/threads/excerpt.h"

/* The content of @page by its platform's rule, which may also set the author and date of @article.
 * NULL if it is of no platform, or the rule finds nothing. */
LsExcerpt *ls_platform_excerpt(const LsHtml *page, LsArticle *article);
