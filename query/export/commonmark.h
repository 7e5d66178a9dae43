/* Writing Markdown in which a stranger's text stays text. */
#pragma once

#include "query/export/files.h"

/* @text on one line, with all that could be markup escaped. */
void ls_commonmark_append_text(GString *out, const char *text);

/* The same for what the user typed, whose [[wikilinks]] stay. */
void ls_commonmark_append_typed(GString *out, const char *text);

/* A reading copy, as paragraphs, headings, lists, quotations, tables, code, links and images. */
void ls_commonmark_append_html(GString *out, const char *html, LsPlacePicture place, void *data);

/* The same, only to be read: pictures have no address, and there are no jumps within the text. */
void ls_commonmark_append_prose(GString *out, const char *html, bool with_links);
