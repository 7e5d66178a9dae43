/* A new page put together from parts of another, with headings between them. All of it is content. */
#pragma once

#include "extract/html/page.h"

typedef struct {
    const LsTree *source; /* must outlive the excerpt */
    bool *omitted; /* for each node of the source: set it to leave the node out, with all that it holds */
    bool *quoted;  /* likewise: set it to make the node a quotation */
    bool has_posts;
    bool is_teaser;
    GArray *nodes;
    GString *strings;
    LsTree tree;
    LsHtml page;
} LsExcerpt;

LsExcerpt *ls_excerpt_new(const LsTree *source);
void ls_excerpt_free(LsExcerpt *excerpt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsExcerpt, ls_excerpt_free)

void ls_excerpt_add_heading(LsExcerpt *excerpt, const char *text);
void ls_excerpt_add(LsExcerpt *excerpt, guint node);

/* Call it once, last. The excerpt owns the page. */
const LsHtml *ls_excerpt_finish(LsExcerpt *excerpt);
