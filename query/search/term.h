/* A search as a tree, in which only the leaves are negated. */
#pragma once

#include "common/json.h"
#include "subjects/link/states.h"
#include "subjects/words/searchable.h"

typedef enum {
    LS_TERM_ALL,
    LS_TERM_ANY,
    /* These hold for an entry if any of its links or annotations has some word or facet. */
    LS_TERM_WORDS,
    LS_TERM_TAG,
    LS_TERM_SITE,
    LS_TERM_FACET,
    /* These go by what is known of its links. */
    LS_TERM_STATE,
    LS_TERM_MODIFIED, /* of any */
    LS_TERM_SAVED,    /* of the first */
} LsTermKind;

typedef struct {
    LsTermKind kind;
    bool negated;
    GPtrArray *children;

    GPtrArray *words; /* folded; several are a phrase */
    char *typed;      /* as they were written; also a date that is relative to now */
    bool is_plain;    /* they have neither quotes nor a filter */
    bool prefix;      /* the last of them may go on */
    bool stems;       /* the only one stands for all its forms */
    bool titles_only;

    GPtrArray *facets; /* any of them will do, */
    char *facet_start; /* as will any that begins with this, if it is not NULL, */
    GPtrArray *hidden; /* unless it is among these */

    gint64 since; /* inclusive */
    const LsLinkState *state;
} LsTerm;

LsTerm *ls_term_new(LsTermKind kind);
void ls_term_free(LsTerm *term);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsTerm, ls_term_free)

static inline bool ls_term_is_group(const LsTerm *term)
{
    return term->kind <= LS_TERM_ANY;
}

static inline bool ls_term_is_indexed(const LsTerm *leaf)
{
    return leaf->kind >= LS_TERM_WORDS && leaf->kind <= LS_TERM_FACET;
}

/* Takes @child, which may be NULL. A group that changes nothing is dissolved into @group. */
void ls_term_add(LsTerm *group, LsTerm *child);

/* Returns @term, which may be NULL. */
LsTerm *ls_term_negate(LsTerm *term);

/* These lend the leaves: all of them, and the words that are looked for. */
GPtrArray *ls_term_leaves(const LsTerm *term);
GPtrArray *ls_term_sought(const LsTerm *term);

/* Whether @leaf is a word such as "the" or "how". */
bool ls_term_is_filler(const LsTerm *leaf);

/* For the searcher. */
json_t *ls_term_to_json(const LsTerm *term);
LsTerm *ls_term_from_json(const json_t *list);

/* @word, which is folded, in any of its forms. */
LsTerm *ls_term_word(const char *word);

/* Takes @facet. */
LsTerm *ls_term_facet(LsTermKind kind, char *facet);

/* A slash and a star at the end of @name take in the tags below it. */
LsTerm *ls_term_tag(const char *name);

/* The term for `is:@name`, or NULL if there is no such state. */
LsTerm *ls_term_state(const char *name);

#define LS_SAVED_FILTER "saved:"

/* Lends the query of the saved search @name. If there is none, it need not set @error. */
typedef const char *(*LsSavedLookup)(const char *name, void *data, GError **error);

/* Reads the search syntax into a group of LS_TERM_ALL. Unbalanced quotes and brackets are forgiven. A saved
 * search is replaced by its own terms. */
LsTerm *ls_term_parse_with(const char *text, LsSavedLookup look_up, void *data, GError **error);

/* The same, as if there were no saved searches. */
LsTerm *ls_term_parse(const char *text, GError **error);
