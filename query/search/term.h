/* A search as a tree, in which only the leaves are negated. */
#pragma once

#include "subjects/link/states.h"
#include "subjects/words/searchable.h"

typedef enum {
    LS_TERM_ALL,
    LS_TERM_ANY,
    /* The index answers these. They hold for an entry if they do for any of its links or annotations. */
    LS_TERM_WORDS,
    LS_TERM_TAG,
    LS_TERM_SITE,
    LS_TERM_FLAG,
    /* Columns answer these: the first two of any of its links, and the rest of the first. */
    LS_TERM_TAGGED,
    LS_TERM_MODIFIED,
    LS_TERM_SAVED,
    LS_TERM_READ,
    LS_TERM_ARCHIVED,
    LS_TERM_TRASHED,
} LsTermKind;

typedef struct {
    LsTermKind kind;
    bool negated;
    GPtrArray *children;
    GPtrArray *words;  /* folded; several are a phrase */
    bool prefix;       /* the last of them may go on */
    bool stems;        /* the only one stands for all its forms */
    bool titles_only;  /* they must be in a title or tag */
    GPtrArray *facets; /* lexemes, any of which will do; that of a site need only begin one */
    gint64 since;      /* inclusive */
    const LsLinkState *state;
} LsTerm;

LsTerm *ls_term_new(LsTermKind kind);
LsTerm *ls_term_copy(const LsTerm *term);
void ls_term_free(LsTerm *term);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTerm, ls_term_free)

static inline bool ls_term_is_group(const LsTerm *term)
{
    return term->kind <= LS_TERM_ANY;
}

static inline bool ls_term_is_indexed(const LsTerm *leaf)
{
    return leaf->kind >= LS_TERM_WORDS && leaf->kind <= LS_TERM_FLAG;
}

/* Takes @child, which may be NULL. A group that changes nothing is dissolved into @group. */
void ls_term_add(LsTerm *group, LsTerm *child);

/* Returns @term, which may be NULL. */
LsTerm *ls_term_negate(LsTerm *term);

/* These lend the leaves: all of them, and the words that are looked for. */
GPtrArray *ls_term_leaves(const LsTerm *term);
GPtrArray *ls_term_sought(const LsTerm *term);

LsTerm *ls_term_tag(const char *name);

/* The term for `is:@name`, or NULL if there is no such state. */
LsTerm *ls_term_state(const char *name);

/* Reads the search syntax into a group of LS_TERM_ALL. Unbalanced quotes and brackets are forgiven. */
LsTerm *ls_term_parse(const char *text, GError **error);
