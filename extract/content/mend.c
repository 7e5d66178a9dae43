#include "extract/content/mend.h"

enum {
    MOST_BLOCKS_IN_A_LIST = 1000
};

/* A list or a table that is nearly whole is made whole. */
static void mend_lists(const LsOutline *outline, bool *kept)
{
    const LsTree *tree = outline->page->tree;
    for (guint node = 1; node < tree->count; node++) {
        LsTag tag = tree->nodes[node].tag;
        const LsBranch *list = &outline->branches[node];
        bool is_list = tag == LS_TAG_UL || tag == LS_TAG_OL || tag == LS_TAG_DL || tag == LS_TAG_TABLE;
        if (!is_list || list->blocks > MOST_BLOCKS_IN_A_LIST)
            continue;
        guint count = 0;
        for (guint i = list->first_block; ls_branch_holds(list, i); i++)
            count += kept[i];
        for (guint i = list->first_block; 4 * count >= 3 * list->blocks && ls_branch_holds(list, i); i++)
            kept[i] |= !ls_outline_is_in(outline, i, LS_ADDITIONS & ~list->surroundings);
    }
}

/* Within the content, what is kept keeps its heading. */
static void mend_headings(const LsOutline *outline, bool *kept)
{
    const LsHtml *page = outline->page;
    for (guint i = 1, gap = G_MAXINT; i + 1 < page->block_count; i++) {
        gap = kept[i - 1] ? 0 : gap + 1;
        LsTag tag = ls_block_tag(page, &page->blocks[i]);
        bool heads = (ls_tag_is_heading(tag) && tag != LS_TAG_H1) || tag == LS_TAG_DT;
        guint32 next_surroundings = outline->branches[page->blocks[i + 1].owner].surroundings;
        bool is_furniture = ls_outline_is_in(outline, i, (LS_FURNITURE | LS_ADDITIONS) & ~next_surroundings);
        kept[i] |= heads && kept[i + 1] && gap < 2 && !is_furniture && !outline->passages[i].sayings;
    }
}

void ls_mend_gaps(const LsOutline *outline, bool *kept)
{
    mend_lists(outline, kept);
    mend_headings(outline, kept);
}
