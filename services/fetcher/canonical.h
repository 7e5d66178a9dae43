/* When the address that a page declares for itself makes it one entry with others. No network. */
#pragma once

#include "extract/article.h"
#include "subjects/link/id.h"

/* The url_norm that @article, read at the url_norm @landed, declares as its own. NULL if that is @landed, or
 * is no reason to merge. */
char *ls_canonical_claim(const LsArticle *article, const char *landed);

/* Whether @article is the same page as @original, which was read at @canonical. */
bool ls_canonical_matches(const LsArticle *article, const char *landed, const LsArticle *original,
                          const char *canonical);

/* An id that no link has, shared by just the pages that declare @canonical and read as @article does. */
LsLinkId ls_canonical_likeness(const LsArticle *article, const char *landed, const char *canonical);
