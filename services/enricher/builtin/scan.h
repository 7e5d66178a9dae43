/* Finds the words of UTF-8 text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *start;
    const char *end;
    bool is_ascii;
    bool is_unspaced; /* in a script that puts no spaces between words */
} LsWordSpan;

/* Appends the LsWordSpan of each word before @end. "C++", "Node.js", "R&D" and "e-mail" are one word each.
 * With @elides, as in French, an apostrophe ends a word. */
void ls_scan_words(const char *text, const char *end, bool elides, GArray *spans);
