/* One entry as a chapter of a book. */
#pragma once

#include "common/json.h"
#include "query/export/book/xhtml.h"

/* All of an XHTML file up to the content of its body. @language may be NULL. */
void ls_chapter_begin(GString *out, const char *title, const char *language);
void ls_chapter_end(GString *out);

/* The strings of @entry must be fit for XML. Returns whether it has a formula. */
bool ls_chapter_write(GString *out, const json_t *entry, LsPlacePicture place, void *data);

/* The entry's language as a tag that every e-reader takes, or NULL. */
const char *ls_chapter_language(const json_t *entry);
