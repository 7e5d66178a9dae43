/* Finds where tags, comments and scripts begin and end, by HTML5's rules. It builds nothing: it serves
 * the two passes that come before the parser, looking for the charset and trimming the page. */
#pragma once

#include "extract/html/names.h"

typedef struct {
    const char *start;
    size_t length;
} LsSpan;

typedef struct {
    const char *at;
    const char *end;
} LsScanner;

typedef struct {
    LsSpan text; /* what comes before the tag */
    LsSpan name; /* empty if a comment or the end of the page follows the text */
    LsTag tag;
    bool closes;
    bool self_closing;
    guint64 present; /* a bit for each LsAttr whose value is set */
    LsSpan values[LS_ATTR_COUNT];
    LsSpan content; /* of an element that holds no markup, such as <script>; its end tag is the next token */
} LsToken;

/* Returns false at the end of the page. */
bool ls_scan(LsScanner *scanner, LsToken *token);

static inline bool ls_token_has(const LsToken *token, LsAttr attr)
{
    return token->present & ls_attr_bit(attr);
}

/* Where lower-case @word first stands in @span, in any letter case, or NULL. */
const char *ls_span_find(LsSpan span, const char *word);

static inline bool ls_token_says(const LsToken *token, LsAttr attr, const char *word)
{
    return ls_token_has(token, attr) && ls_span_find(token->values[attr], word);
}
