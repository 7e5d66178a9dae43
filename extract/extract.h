/* Page bytes in, article out. No network, stream or database. */
#pragma once

#include "extract/article.h"

#define LS_EXTRACT_ERROR (ls_extract_error_quark())
GQuark ls_extract_error_quark(void);

typedef enum {
    LS_EXTRACT_ERROR_UNSUPPORTED, /* not a kind of document that holds text */
    LS_EXTRACT_ERROR_TOO_LARGE,
    LS_EXTRACT_ERROR_UNREADABLE, /* damaged, or locked with a password */
} LsExtractError;

enum {
    LS_EXTRACT_MAX_INPUT = 50 * 1024 * 1024,
    LS_EXTRACT_MAX_OUTPUT = 1000 * 1000, /* bytes of text, and again of reading copy */
};

/* Reads HTML, PDF, plain text and Markdown. Broken markup is no error; a document with no text to
 * give (an image, a damaged PDF) is. */
LsArticle *ls_extract(const LsDocument *document, GError **error);
