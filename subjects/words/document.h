/* A tsvector, made without PostgreSQL's parser and dictionaries. Each word is there as it is written, for
 * prefixes and phrases, and as its stem. A word of a title or tag is marked, so that the index alone can
 * find those. */
#pragma once

#include "subjects/words/searchable.h"

/* A tsvector holds no longer lexeme, and few bytes in all. What does not fit is left out. */
#define LS_LEXEME_MAX_BYTES 2000

/* In the binary form that COPY takes. */
GString *ls_document_vector(const LsSearchable *searchable);
