/* Finds the link to an article's next part. */
#pragma once

#include "extract/html/page.h"

/* NULL if there is none. @document has a URL. */
char *ls_next_part(const LsHtml *page, const LsDocument *document, GUri *base);
