/* Documents that are not HTML are turned into simple HTML, all of which is content. */
#pragma once

#include "extract/article.h"

typedef struct {
    GString *markup; /* in UTF-8; NULL on failure */
    bool truncated;
} LsConverted;

LsConverted ls_convert_plain(const LsDocument *document, GError **error);
LsConverted ls_convert_markdown(const LsDocument *document, GError **error);

/* Runs poppler's pdftotext, from PATH. The caller limits its time and memory, by limiting its own. */
LsConverted ls_convert_pdf(const LsDocument *document, GError **error);

/* Appends a paragraph for each run of lines in valid @text, which it overwrites. With @reflow the lines
 * are joined; without, they stay lines, and indented ones stay as they are. */
void ls_append_paragraphs(GString *markup, char *text, bool reflow);

/* Appends a <title>, if the first line of valid @text is short enough for one. */
void ls_append_first_line_as_title(GString *markup, const char *text);
