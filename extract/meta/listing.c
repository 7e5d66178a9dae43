#include "extract/meta/listing.h"

enum {
    FEWEST_ENTRIES = 2,
    FEWEST_LINKS = 3,
    LITTLE_PROSE = 200 /* bytes */
};

static const float possible = 0.1F, probable = 0.3F, sure = 0.6F;

/* Whether the block is a link to another page of the site, as the title of an entry is. */
static bool leads_on(const LsHtml *page, const LsBlock *block, GUri *base)
{
    const char *href = ls_block_href(page, block);
    if (!href || strchr(href, '#') || !ls_block_is_link(block))
        return false;
    return !strstr(href, "//") || !base || strstr(href, g_uri_get_host(base));
}

/* Most of the content stands under headings that are links. */
static bool is_made_of_entries(const LsJudgement *judgement, GUri *base)
{
    const LsHtml *page = judgement->outline->page;
    guint entries = 0, listed = 0, size = 0, counted = G_MAXUINT;
    for (guint i = 0; i < page->block_count; i++) {
        if (!judgement->kept[i])
            continue;
        size += page->blocks[i].length;
        guint heading = judgement->outline->passages[i].heading;
        if (!ls_tag_is_heading(ls_block_tag(page, &page->blocks[heading])) ||
            (heading != counted && !leads_on(page, &page->blocks[heading], base)))
            continue;
        entries += heading != counted;
        counted = heading;
        listed += page->blocks[i].length;
    }
    return entries >= FEWEST_ENTRIES && 3 * listed > 2 * size;
}

/* The page without its furniture. */
typedef struct {
    guint links;
    float link_size, prose_size, thread_size;
} Middle;

static Middle measure_middle(const LsOutline *outline)
{
    Middle middle = { 0 };
    for (guint i = 0; i < outline->page->block_count; i++) {
        const LsBlock *block = &outline->page->blocks[i];
        const LsBranch *branch = &outline->branches[block->owner];
        if (branch->surroundings & LS_FURNITURE && !ls_branch_is_in(branch, LS_IN_ARTICLE))
            continue;
        middle.links += block->links;
        middle.link_size += (float)block->link_bytes;
        middle.prose_size += outline->passages[i].prose_size;
        if (ls_branch_is_in(branch, LS_IN_THREAD) || ls_branch_is_in(branch, LS_IN_COMMENTS))
            middle.thread_size += outline->passages[i].prose_size;
    }
    return middle;
}

/* To miss a listing is the worse mistake: links that were retired to one would be taken for the same page. */
bool ls_is_listing(const LsJudgement *judgement, const LsDeclared *declared, GUri *base)
{
    Middle middle = measure_middle(judgement->outline);
    if (middle.links < FEWEST_ENTRIES)
        return false;
    float chance = judgement->listing_chance;
    if (declared->linked.subject == LS_SUBJECT_COLLECTION)
        chance *= 3;
    if (declared->linked.subject >= LS_SUBJECT_PRODUCT || 2 * middle.thread_size > middle.prose_size)
        return chance > sure;

    bool is_all_links = middle.links >= FEWEST_LINKS && middle.prose_size < LITTLE_PROSE &&
                        2 * middle.prose_size < middle.link_size;
    bool says_article = g_strcmp0(declared->meta[LS_META_TYPE], "article") == 0;
    if (is_all_links || is_made_of_entries(judgement, base))
        return !says_article || chance > possible;
    return middle.links >= FEWEST_LINKS && chance > (says_article ? sure : probable);
}
