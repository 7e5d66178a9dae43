/* The public page and its feed. They are made of the table shared_links alone, which holds only what
 * ls_link_visitor_view() lets through. */
#pragma once

#include "query/page.h"

/* A page of the links marked public; with @tag, those that show it. */
json_t *ls_public_list(LsDb *db, const char *tag, const LsPaging *paging, GError **error);

/* An array with the unlisted or public link whose share key is @key, if there is one. */
json_t *ls_public_find_shared(LsDb *db, const char *key, GError **error);

typedef struct {
    const char *title;
    const char *base_url; /* for the feed, whose links are absolute */
    const char *tag;      /* or NULL */
    const json_t *links;
    const char *next; /* the cursor of the older links, or NULL */
    bool first_page;
    bool alone; /* one shared link, which leads nowhere else */
} LsPublicView;

GString *ls_public_html(const LsPublicView *view);
GString *ls_public_atom(const LsPublicView *view);
