/* What search sees of a subject or an event. */
#pragma once

#include "common/event.h"

typedef enum {
    LS_FIELD_TEXT,    /* of a page */
    LS_FIELD_DETAILS, /* its address, author and the like */
    LS_FIELD_NOTES,   /* what was written about it */
    LS_FIELD_TAGS,
    LS_FIELD_TITLE,
    LS_FIELDS,
} LsField;

/* How each sort of facet begins. */
#define LS_MARK_TAG "#"
#define LS_MARK_SITE "@"
#define LS_MARK_LANGUAGE "!lang:"
#define LS_MARK_TYPE "!type:"
#define LS_MARK_STATE "!is:"

/* Only this much of a text is searched. */
#define LS_SEARCHED_BYTES 500000

/* The kind of a result that is an event of a type that nobody declared. */
#define LS_FOUND_AS_EVENT "event"

typedef struct {
    LsField field;
    const char *text;
} LsFieldText;

typedef struct LsMeaning LsMeaning;

/* Points into what it was made from. */
typedef struct LsSearchable {
    const char *const *language; /* see ls_stem_language() */
    GArray *texts;               /* LsFieldText */
    GPtrArray *facets;           /* what it has as a whole, such as a tag; each is one line */
    GPtrArray *owned;
    gint64 saved_at;
    gint64 modified_at;

    const char *belongs_to; /* the link that it is on, or that it proved to be; or NULL */
    const LsEvent *page;    /* the event that has its LS_FIELD_TEXT, or NULL */
    guint32 states;         /* a link's: see ls_link_state_bit() */
    LsMeaning *meaning;     /* or NULL; it is among what is owned */
} LsSearchable;

LsSearchable *ls_searchable_new(const char *language, gint64 saved_at, gint64 modified_at);
void ls_searchable_free(LsSearchable *searchable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsSearchable, ls_searchable_free)

/* @text may be NULL. */
void ls_searchable_add(LsSearchable *searchable, LsField field, const char *text);

/* Adds the slug of @value, unless that is empty. */
void ls_searchable_add_facet(LsSearchable *searchable, const char *mark, const char *value);

/* All the texts in its payload; NULL if there are none. */
LsSearchable *ls_searchable_event(const LsEvent *event);

/* The words of a url_norm: decoded, and without the scheme and "www." that nearly all have. */
char *ls_searchable_address(const char *url_norm);

/* "@com.example." for www.example.com, so that the facet of a site begins those of all its subdomains. */
char *ls_searchable_site(const char *url_norm);
