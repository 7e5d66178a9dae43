/* The public page and its feed. A public link is {"url", "title", "summary", "tags", "saved_at"}, made in one
 * place from an allow-list, and the renderers see nothing else. */
#pragma once

#include "query/page.h"

/* A page of the links marked public; with @tag, those that show it. */
json_t *ls_public_list(LsDb *db, const char *tag, const LsPaging *paging, GError **error);

/* An array with the one unlisted or public link whose share key is @key. */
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
