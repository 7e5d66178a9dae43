/* Page bytes in, article out. No network, stream or database. */
#pragma once

#include "extract/article.h"

/* Reads HTML, PDF, plain text and Markdown. Broken markup is no error; a document with no text to
 * give (an image, a damaged PDF) is. */
LsArticle *ls_extract(const LsDocument *document, GError **error);
