/* Terms as PostgreSQL's tsquery, over the lexemes of subjects/words. */
#pragma once

#include "query/search/term.h"

typedef enum {
    LS_TSQUERY_EXACT,
    LS_TSQUERY_LOOSE,   /* finds at least as much, and the index needs no vector to check it */
    LS_TSQUERY_TRACE,   /* any one of the lexemes that are looked for */
    LS_TSQUERY_NUMBERS, /* each leaf is its place among ls_term_leaves(), from 1 */
} LsTsqueryForm;

/* NULL if it would find everything. Terms that columns answer count as true. @languages are those to stem
 * for beside English, and NULL ends them. */
char *ls_tsquery(const LsTerm *term, LsTsqueryForm form, char *const *languages);
