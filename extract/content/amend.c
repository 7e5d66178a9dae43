#include "extract/content/amend.h"

enum {
    REACH = 8, /* blocks */
    MOST_LINKS_ON_A_BARE_PAGE = 10,
    LONGEST_NOTICE = 300, /* bytes */
};

static const float likely = 0.7F, doubt = 0.2F, benefit = 0.3F;

/* Comments are no part of an article, however much longer than it they grow. Some forums call each thread
 * an article, but show what they are by their class names. */
static void drop_comments(const LsOutline *outline, float *chances)
{
    float thread_prose = 0;
    for (guint i = 0; i < outline->page->block_count; i++)
        thread_prose +=
            ls_outline_is_in(outline, i, 1U << LS_IN_THREAD) ? outline->passages[i].prose_size : 0;
    if (thread_prose > doubt * outline->branches[0].prose_size)
        return;
    for (guint i = 0; i < outline->page->block_count; i++)
        chances[i] *= ls_outline_is_in(outline, i, 1U << LS_IN_COMMENTS) ? doubt : 1;
}

static bool is_amid_content(const float *chances, guint count, guint index)
{
    bool before = false, after = false;
    for (guint step = 1; step <= REACH; step++) {
        before |= step <= index && chances[index - step] > likely;
        after |= index + step < count && chances[index + step] > likely;
    }
    return before && after;
}

/* Quotations and code do not read like the text around them, which makes no sense without them. */
static void keep_insets(const LsOutline *outline, float *chances)
{
    const LsHtml *page = outline->page;
    for (guint i = 0; i < page->block_count; i++) {
        bool is_inset = page->blocks[i].preformatted || ls_outline_is_in(outline, i, 1U << LS_IN_QUOTE);
        if (is_inset && is_amid_content(chances, page->block_count, i))
            chances[i] = MIN(chances[i] + benefit, 1);
    }
}

/* Nearly all labelled pages are crowded with menus, so the forests always expect to drop something.
 * On a page with next to none, whatever is not marked as furniture is content. */
static void keep_bare_page(const LsOutline *outline, float *chances)
{
    const LsHtml *page = outline->page;
    guint links = 0;
    bool has_landmark = false;
    for (guint i = 0; i < page->block_count; i++) {
        links += ls_block_is_link(&page->blocks[i]);
        has_landmark |= chances[i] > likely && ls_outline_is_in(outline, i, LS_LANDMARKS);
    }
    for (guint i = 0; links <= MOST_LINKS_ON_A_BARE_PAGE && i < page->block_count; i++) {
        const LsBlock *block = &page->blocks[i];
        bool is_marked = ls_outline_is_in(outline, i, LS_CLUTTER) ||
                         (has_landmark && !ls_outline_is_in(outline, i, LS_LANDMARKS));
        bool is_notice = block->words <= LS_SHORT_BLOCK_WORDS && outline->passages[i].sayings;
        if (!is_marked && !is_notice && !ls_block_is_link(block) && ls_block_tag(page, block) != LS_TAG_H1)
            chances[i] = MAX(chances[i], likely);
    }
}

/* "You need JavaScript" is no content, even where it is all that there is. */
static void drop_script_notices(const LsOutline *outline, float *chances)
{
    for (guint i = 0; i < outline->page->block_count; i++) {
        const LsBlock *block = &outline->page->blocks[i];
        if (block->length > LONGEST_NOTICE || !ls_outline_is_in(outline, i, 1U << LS_IN_NOSCRIPT) ||
            ls_outline_is_in(outline, i, 1U << LS_IN_THREAD))
            continue;
        g_autofree char *text = ls_block_dup(outline->page, block);
        chances[i] = strcasestr(text, "javascript") ? 0 : chances[i];
    }
}

void ls_amend(const LsOutline *outline, const LsDeclared *declared, float *chances)
{
    if (declared->linked.subject == LS_SUBJECT_ARTICLE)
        drop_comments(outline, chances);
    keep_insets(outline, chances);
    keep_bare_page(outline, chances);
    drop_script_notices(outline, chances);
}
