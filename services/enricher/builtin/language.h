/* A page's language, and what depends on it. Use it from one thread only. */
#pragma once

#include "services/enricher/page.h"

#include <glib.h>

typedef struct {
    char code[4]; /* ISO 639 in lower case, or "" */
} LsLanguage;

/* The primary subtag of a tag such as "pt-BR"; "" if @tag is no such thing. */
LsLanguage ls_language_parse(const char *tag);

/* Goes by the text. What the page declares is often its template's language, and only settles doubt. */
LsLanguage ls_language_detect(const LsPageFacts *page);

/* What the forms of lower-case @word have in common. It lasts as long as @strings. */
const char *ls_language_stem(const char *language, const char *word, GStringChunk *strings);
