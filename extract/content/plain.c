#include "extract/content/plain.h"

#define MOST_WRAPPERS_IN_A_CELL 2

/* Many tables wrap the words of each cell in a paragraph. */
static const LsNode *cell_of(const LsHtml *page, const LsBlock *block)
{
    const LsNode *nodes = page->tree->nodes, *node = &nodes[block->container];
    for (int i = 0; i < MOST_WRAPPERS_IN_A_CELL && !ls_tag_is_cell(node->tag); i++)
        if (node == &nodes[node->parent + 1] && node->end == nodes[node->parent].end)
            node = &nodes[node->parent];
    return node;
}

static bool share_a_row(const LsHtml *page, const LsBlock *block, const LsBlock *next)
{
    const LsNode *cell = cell_of(page, block), *next_cell = cell_of(page, next);
    return cell != next_cell && ls_tag_is_cell(cell->tag) && cell->parent == next_cell->parent;
}

GString *ls_blocks_text(const LsHtml *page, const bool *kept)
{
    GString *text = g_string_new(NULL);
    const LsBlock *previous = NULL;
    for (guint i = 0; i < page->block_count; i++) {
        if (!kept[i])
            continue;
        if (previous)
            g_string_append_c(text, share_a_row(page, previous, &page->blocks[i]) ? '\t' : '\n');
        previous = &page->blocks[i];
        g_string_append_len(text, ls_block_text(page, previous), previous->length);
    }
    return text;
}
