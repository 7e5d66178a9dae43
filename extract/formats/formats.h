/* Documents that are not HTML are turned into simple HTML, all of which is content. */
#pragma once

#include "extract/article.h"

typedef struct {
    GString *markup; /* in UTF-8; NULL on failure */
    bool truncated;
} LsConverted;

LsConverted ls_convert_plain(const LsDocument *document, GError **error);
LsConverted ls_convert_markdown(const LsDocument *document, GError **error);

/* Runs poppler's pdftotext and pdftohtml, from PATH. The caller limits their time and memory, by limiting its
 * own. */
LsConverted ls_convert_pdf(const LsDocument *document, GError **error);

/* The document as valid UTF-8, or its start if there is more than an article holds. */
char *ls_plain_decode(const LsDocument *document, bool *truncated);

/* Appends valid @text, which it overwrites: a <title> if the first line is short enough, and a paragraph for
 * each run of lines. They stay lines, and keep any indentation. */
void ls_plain_append(GString *markup, char *text);
