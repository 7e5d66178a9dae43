/* The library's entries: listed, searched and counted. docs/search.md gives the syntax and the order. */
#pragma once

#include "query/entry.h"
#include "query/page.h"
#include "query/search/term.h"

#define LS_QUERY_MAX_TAGS 16

typedef enum {
    LS_EITHER,
    LS_YES,
    LS_NO,
} LsWanted;

typedef enum {
    LS_SORT_BEST, /* by rank if the text has words, and otherwise as the next */
    LS_SORT_SAVED,
    LS_SORT_MODIFIED,
    LS_SORT_TITLE, /* or the URL where there is none, whatever its case */
} LsSort;

/* Start from LS_LINK_QUERY_INIT, which finds all that is outside the trash. Every condition must hold. */
typedef struct {
    const char *text;   /* in the search syntax, or NULL */
    const char *within; /* a second search, so that a view's own need not be joined to what was typed */
    const char *tags[LS_QUERY_MAX_TAGS + 1]; /* by name, up to a NULL */
    LsWanted read;
    LsWanted archived;
    LsWanted public;
    LsWanted tagged;
    LsWanted link;         /* as against a note or a file */
    bool with_trash;       /* which is otherwise left out, unless the text has is:trashed */
    gint64 saved_after;    /* exclusive */
    gint64 modified_after; /* exclusive */
    LsSort sort;
    bool ascending;
} LsLinkQuery;

#define LS_LINK_QUERY_INIT ((LsLinkQuery){ .saved_after = LS_TIME_NONE, .modified_after = LS_TIME_NONE })

/* These fail with LS_ERROR_INVALID if the text is past a limit, or gives a filter a value it cannot have; and
 * with LS_ERROR_TRANSIENT if it needs the searcher, and that does not answer. */

/* A page of entries. If the text has words, each has a "snippet" and a "marked_title". */
json_t *ls_links_list(LsDb *db, const LsLinkQuery *query, const LsPaging *paging, GError **error);

/* The same for a @term that the caller has made of @query. */
json_t *ls_links_list_term(LsDb *db, const LsTerm *term, const LsLinkQuery *query, const LsPaging *paging,
                           GError **error);

/* The subject ids of the matches in order, for ls_entries_load(). A @limit of 0 is none. Nothing is ranked:
 * LS_SORT_BEST is LS_SORT_SAVED. */
GPtrArray *ls_links_ids(LsDb *db, const LsLinkQuery *query, gint64 offset, gint64 limit, GError **error);

/* -1 on failure. */
gint64 ls_links_count(LsDb *db, const LsLinkQuery *query, GError **error);

/* The entries of @ids, marked for the leaves @sought. */
json_t *ls_links_load_marked(LsDb *db, const GPtrArray *ids, const GPtrArray *sought, GError **error);
