/* A video's page, read from the data that it holds for its player or for search engines. */
#pragma once

#include "extract/meta/declared.h"

/* The video's duration, description and chapters as markup. Sets the author, date and title of @article where
 * the data has them. NULL if the page is not about a video, or says more in its own text than the data does.
 */
GString *ls_video_markup(const LsDocument *document, const LsDeclared *declared, LsArticle *article);
