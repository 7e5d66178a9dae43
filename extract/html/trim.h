/* Cuts from a page what nobody reads, before the parser spends time on it: scripts, styles, drawings,
 * comments and indentation, which together are most of its bytes. What remains is put in the terms of
 * HTML 4, which is what libxml2 understands. */
#pragma once

#include "extract/html/attributes.h"

typedef struct {
    LsTag tag;
    LsAttributeSet attributes;
} LsStartTag;

typedef struct {
    GString *markup;     /* bare tags and text: valid UTF-8, in which "<" only ever starts a tag */
    GArray *start_tags;  /* an LsStartTag for each one in the markup */
    LsAttributeSet root; /* of <html> */
    LsAttributes attributes;
    GPtrArray *linked_data; /* the text of each JSON-LD script */
    bool has_formulas;
    bool has_right_to_left; /* some element says so */
    bool body_is_right_to_left;
    bool truncated;
} LsTrimmed;

LsTrimmed ls_trim(LsSpan source);
void ls_trimmed_clear(LsTrimmed *trimmed);
