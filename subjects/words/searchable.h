/* What search sees of a link or an annotation. */
#pragma once

#include "subjects/link/link.h"

/* Values are the weights of a tsvector. */
typedef enum {
    LS_FIELD_TEXT,
    LS_FIELD_ADDRESS,
    LS_FIELD_NOTE,  /* what was written about the page */
    LS_FIELD_TITLE, /* and tags */
} LsField;

/* The first character of a lexeme that is no plain word. */
#define LS_MARK_TITLE "^"
#define LS_MARK_TAG "#"
#define LS_MARK_SITE "@"
#define LS_MARK_FLAG "!"

/* Only this much of a text is searched. */
#define LS_SEARCHED_BYTES 500000

typedef struct {
    LsField field;
    const char *text;
} LsFieldText;

/* Points into what it was made from. */
typedef struct {
    const char *const *language; /* see ls_stem_language() */
    GArray *texts;               /* LsFieldText */
    GPtrArray *facets;           /* the lexemes of its tags, sites and flags */
    GPtrArray *owned;
} LsSearchable;

LsSearchable *ls_searchable_link(const LsLink *link);
LsSearchable *ls_searchable_annotation(const Ls__AnnotationAdded *annotation);
void ls_searchable_free(LsSearchable *searchable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsSearchable, ls_searchable_free)

/* Appends bytes that are the same for two of them only if they are alike. */
void ls_searchable_describe(const LsSearchable *searchable, GString *out);

/* The words of a url_norm: decoded, and without the scheme and "www." that nearly all have. */
char *ls_searchable_address(const char *url_norm);

/* "@com.example." for www.example.com, so that the lexeme of a site begins those of all its subdomains. */
char *ls_searchable_site(const char *url_norm);
