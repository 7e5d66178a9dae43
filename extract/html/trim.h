/* Cuts from a page what nobody reads, before the parser spends time on it: scripts, styles, drawings,
 * comments and indentation, which together are most of its bytes. What remains is put in the terms of
 * HTML 4, which is what libxml2 understands. It is asked only how the tags nest, so the rest is set aside. */
#pragma once

#include "extract/html/attributes.h"

typedef struct {
    LsTag tag;
    LsAttributeSet attributes;
} LsStartTag;

/* What stands between the tags of the markup. */
enum {
    LS_NEXT_TEXT = '.',
    LS_NEXT_PHRASE =
        '(', /* an inline element with no other tags inside: nothing about its nesting is in doubt */
    LS_PHRASE_END = ')',
};

typedef struct {
    GString *markup;     /* bare tags, and those signs */
    GString *text;       /* all texts, with references decoded; each is valid UTF-8 */
    GArray *text_ends;   /* guint32, for each of them */
    GArray *start_tags;  /* an LsStartTag for each one in the markup, and each phrase */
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
