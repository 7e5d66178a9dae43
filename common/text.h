/* Text from strangers, made fit to store and to print. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What Windows editors put before UTF-8. */
#define LS_BOM "\xEF\xBB\xBF"

static inline bool ls_is_empty(const char *text)
{
    return !text || !*text;
}

/* Whether it is empty but for spaces, tabs and line breaks. */
bool ls_is_blank(const char *text);

/* @text, or @fallback if it is NULL or empty. */
static inline const char *ls_text_or(const char *text, const char *fallback)
{
    return ls_is_empty(text) ? fallback : text;
}

/* How many bytes of UTF-8 @text fit in @limit without splitting a character. */
size_t ls_text_fit(const char *text, size_t limit);

/* A copy of those bytes; NULL for NULL. */
char *ls_text_start(const char *text, size_t limit);

/* A copy that cannot steer a terminal or forge a log line: valid UTF-8 in which control characters,
 * line breaks among them, and direction overrides are spaces. */
char *ls_text_printable(const char *text);

/* Sorts strings by their bytes. */
void ls_texts_sort(GPtrArray *texts);
