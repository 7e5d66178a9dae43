/* Text whose bytes were not in the encoding that it was read in. */
#pragma once

#include "extract/article.h"

#include <string.h>

/* Whether more than one in @bytes of @text's bytes stand for characters that could not be read. A stray one
 * or two do not count. */
static inline bool ls_text_is_garbled(const char *text, size_t bytes)
{
    static const char replacement[] = "\uFFFD";
    size_t lost = 0;
    for (const char *at = text; (at = strstr(at, replacement)); at++)
        lost++;
    return lost > 2 && lost * strlen(replacement) * bytes > strlen(text);
}

/* Takes @article, which may be NULL, and returns it unless too much of it is garbled to be of use. */
LsArticle *ls_refuse_garbled(LsArticle *article, GError **error);
