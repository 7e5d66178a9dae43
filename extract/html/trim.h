/* Cuts from a page what nobody reads, before the parser spends time on it: scripts, styles, drawings,
 * comments, indentation and unused attributes, which together are most of its bytes.
 * What remains is put in the terms of HTML 4, which is what libxml2 understands. */
#pragma once

#include "extract/html/scan.h"

typedef struct {
    GString *markup;     /* valid UTF-8, in which "<" only ever starts a tag */
    GArray *linked_data; /* an LsSpan of the source for each JSON-LD script */
    bool truncated;
} LsTrimmed;

LsTrimmed ls_trim(LsSpan source);
void ls_trimmed_clear(LsTrimmed *trimmed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LsTrimmed, ls_trimmed_clear)
