/* A reading copy as the XHTML of a book. Any producer can publish a copy, and e-readers refuse a chapter for
 * one misplaced tag, so it is written anew: each element only where it may stand. */
#pragma once

#include "query/export/files.h"

/* Returns whether it wrote a formula, which a book has to declare. */
bool ls_xhtml_append_copy(GString *out, const char *html, LsPlacePicture place, void *data);

/* @address as strict URL syntax has it, or NULL if it is not one of the web or of mail. */
char *ls_xhtml_address(const char *address);
