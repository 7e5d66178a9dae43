/* A parsed page: its tree, and its visible text cut into blocks. A block is what a browser would set
 * as one paragraph, heading, list item or table cell; it is kept or dropped as a whole. */
#pragma once

#include "extract/article.h"
#include "extract/html/tree.h"

typedef struct {
    guint32 container;     /* the nearest block-level element around it */
    guint32 owner;         /* the innermost element that holds all of its text */
    guint32 first, last;   /* its first and last text nodes */
    guint32 start, length; /* in the page's text */
    guint32 words;
    guint32 links;
    guint32 link_bytes, strong_bytes, em_bytes, code_bytes;
    bool preformatted;
} LsBlock;

/* What cutting the blocks found out about a node, which the reading copy must agree with. */
typedef enum {
    LS_NODE_UNSEEN = 1 << 0,      /* left out of every block, with all that it holds */
    LS_NODE_SPACED = 1 << 1,      /* text set apart from the text before it, but not by white space */
    LS_NODE_STARTS_LINE = 1 << 2, /* text after a line break within its block */
} LsNodeMark;

typedef struct {
    LsTree *tree;
    guint8 *marks; /* LsNodeMark bits for each node */
    LsBlock *blocks;
    guint block_count;
    char *text; /* of all blocks, each followed by a line feed */
    bool truncated;
} LsHtml;

LsHtml *ls_html_parse(const LsDocument *document);
void ls_html_free(LsHtml *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LsHtml, ls_html_free)

/* Fills in the marks, blocks and text of a @page that has only its tree. */
void ls_html_cut(LsHtml *page);

/* The address of the link that the block starts in, or NULL. */
const char *ls_block_href(const LsHtml *page, const LsBlock *block);

static inline const char *ls_block_text(const LsHtml *page, const LsBlock *block)
{
    return page->text + block->start;
}

static inline char *ls_block_dup(const LsHtml *page, const LsBlock *block)
{
    return g_strndup(ls_block_text(page, block), block->length);
}

static inline bool ls_block_is_link(const LsBlock *block)
{
    return 2 * block->link_bytes > block->length;
}

static inline LsTag ls_block_tag(const LsHtml *page, const LsBlock *block)
{
    return page->tree->nodes[block->container].tag;
}
