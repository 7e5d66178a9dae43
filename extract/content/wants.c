#include "extract/content/wants.h"

#include "extract/content/images.h"

#include <string.h>

static bool is_title(const LsHtml *page, const LsBlock *block, const char *title)
{
    return ls_tag_is_heading(ls_block_tag(page, block)) && block->length == strlen(title) &&
           memcmp(ls_block_text(page, block), title, block->length) == 0;
}

/* A block starts at its first word, but the spaces before that are part of the code. */
static void want_indentation(const LsHtml *page, const LsBlock *block, guint8 *wants)
{
    const LsTree *tree = page->tree;
    guint start = block->first;
    for (guint node = start - 1; node > block->container; node--) {
        const LsNode *text = &tree->nodes[node];
        if (text->tag != LS_TAG_TEXT || page->marks[node] & LS_NODE_UNSEEN)
            continue;
        if (tree->strings[text->start] == ' ' || tree->strings[text->start] == '\t') {
            wants[start] = LS_WANTED;
            wants[node] = LS_STARTS_BLOCK;
        }
        return;
    }
}

guint8 *ls_wants_find(const LsOutline *outline, const bool *kept, const char *title)
{
    const LsHtml *page = outline->page;
    const LsNode *nodes = page->tree->nodes;
    guint8 *wants = g_new0(guint8, page->tree->count);
    ls_images_mark(outline, kept, wants);
    g_autofree bool *shown = g_memdup2(kept, page->block_count);
    ls_images_keep_captions(outline, wants, shown);
    for (guint i = 0, seen = 0; i < page->block_count; i++) {
        if (!shown[i] || (kept[i] && seen++ == 0 && is_title(page, &page->blocks[i], title)))
            continue;
        for (guint node = page->blocks[i].first; node <= page->blocks[i].last; node++)
            wants[node] |= (nodes[node].tag == LS_TAG_TEXT ||
                            (nodes[node].tag == LS_TAG_BR && page->blocks[i].preformatted)) &&
                           !(page->marks[node] & LS_NODE_UNSEEN);
        wants[page->blocks[i].first] = LS_STARTS_BLOCK;
        if (page->blocks[i].preformatted)
            want_indentation(page, &page->blocks[i], wants);
    }
    for (guint node = page->tree->count - 1; node > 0; node--)
        wants[nodes[node].parent] |= wants[node] != LS_UNWANTED;
    return wants;
}
