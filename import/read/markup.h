/* Just enough of HTML for bookmark files. They only look like HTML: a real parser would take a <script> in
 * a note for a script, and lose the rest of the file. */
#pragma once

#include "import/read/source.h"

/* Whether @text starts with the tag @name, such as "a" or "/dl". */
bool ls_markup_is(LsSpan text, const char *name);

/* @text from its first tag @name on; empty, and at the end, if it has none. */
LsSpan ls_markup_find(LsSpan text, const char *name);

#define LS_MARKUP_MAX_ATTRIBUTES 32

typedef struct {
    guint count;
    LsSpan names[LS_MARKUP_MAX_ATTRIBUTES];
    LsSpan values[LS_MARKUP_MAX_ATTRIBUTES];
    LsSpan after; /* the text that follows the tag */
} LsMarkupTag;

/* Reads the tag that starts @text. */
void ls_markup_read(LsSpan text, LsMarkupTag *tag);

/* The value as written; empty if there is none. */
LsSpan ls_markup_attribute(const LsMarkupTag *tag, const char *name);

/* As ls_import_text() gives it, with references decoded. Only those that end in ';' count, since URLs come
 * with a bare "&copy=1". */
char *ls_markup_text(LsSpan text);

/* A row with the address, the tags and the date, which is under @date_name, of the <a> @tag. */
LsImportRow *ls_markup_row(const LsMarkupTag *tag, const char *date_name);
