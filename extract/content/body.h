/* The text that the forests found, seen as one thing: where it starts and ends, and what it is like. */
#pragma once

#include "extract/content/judge.h"

typedef struct {
    const LsOutline *outline;
    const LsHtml *page;
    const float *chances;
    bool *kept;              /* the judgement's own */
    const LsBranch *element; /* the one that matches it best */
    guint first, last;       /* blocks */
    float size;              /* in bytes; if it is 0, the other measures mean nothing */
    guint32 usual;           /* the surroundings of most of it, which therefore speak against nothing */
    bool is_running_text;    /* and not a listing, shop or thread, with buttons between its items */
} LsBody;

LsBody ls_body_find(LsJudgement *judgement, LsSubject subject);

/* Whether block @index says "Share this", "Read more" or the like. In a sentence such words mean nothing. */
bool ls_body_is_notice(const LsBody *body, guint index);

/* Whether a kept block that ends in a colon stands just before block @index. */
bool ls_body_announces(const LsBody *body, guint index);

static inline bool ls_body_surrounds(const LsBody *body, guint index)
{
    return index > body->first && index < body->last;
}

/* Whether block @index is in any of @surroundings, and most of the body is not. */
static inline bool ls_body_sets_apart(const LsBody *body, guint index, guint32 surroundings)
{
    return ls_outline_is_in(body->outline, index, surroundings & ~body->usual);
}

static inline bool ls_block_ends_in_colon(const LsHtml *page, const LsBlock *block)
{
    return ls_block_text(page, block)[block->length - 1] == ':';
}
