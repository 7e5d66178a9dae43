/* Turns a document's bytes into UTF-8, by the charset that it declares. Nothing is guessed. */
#pragma once

#include "extract/article.h"

/* Heeds a byte order mark, then the HTTP header, then (@is_html) a <meta>. A document that is in UTF-8
 * already, or declares nothing, is neither copied nor validated: the result then borrows its bytes. */
GBytes *ls_charset_decode(const LsDocument *document, bool is_html);
