#include "extract/meta/listing.h"

#include "extract/text.h"
#include "extract/threads/signs.h"

enum {
    FEWEST_ENTRIES = 2,
    FEWEST_LINKS = 3,
    LITTLE_PROSE = 200, /* bytes */
};

static const float possible = 0.1F, probable = 0.3F, sure = 0.6F;

/* Whether the block is a link to another page of the site, as the title of an entry is. */
static bool leads_on(const LsHtml *page, const LsBlock *block, GUri *address)
{
    const char *href = ls_block_href(page, block);
    if (!href || strchr(href, '#') || !ls_block_is_link(block) || ls_sign_is_profile(href))
        return false;
    return !strstr(href, "//") || !address || strstr(href, g_uri_get_host(address));
}

/* Most of the content stands under headings that are links. */
static bool is_made_of_entries(const LsJudgement *judgement, GUri *address)
{
    const LsHtml *page = judgement->outline->page;
    guint entries = 0, listed = 0, size = 0, counted = G_MAXUINT;
    for (guint i = 0; i < page->block_count; i++) {
        if (!judgement->kept[i])
            continue;
        size += page->blocks[i].length;
        guint heading = judgement->outline->passages[i].heading;
        if (!ls_tag_is_heading(ls_block_tag(page, &page->blocks[heading])) ||
            (heading != counted && !leads_on(page, &page->blocks[heading], address)))
            continue;
        entries += heading != counted;
        counted = heading;
        listed += page->blocks[i].length;
    }
    return entries >= FEWEST_ENTRIES && 3 * listed > 2 * size;
}

static bool is_index_name(const char *text)
{
    static const char *const names[] = {
        " blog ",       " blogs ",      " news ",         " archive ",  " archives ",  " articles ",
        " posts ",      " all posts ",  " latest posts ", " newsroom ", " aktuelles ", " archiv ",
        " actualités ", " actualites ", " noticias ",     " notizie ",  " nieuws ",    " новости ",
        NULL,
    };
    g_autofree char *folded = ls_text_fold(text);
    return g_strv_contains(names, folded);
}

/* Called "Blog", or found at /blog. With a query, such an address may be one post's. */
static bool is_named_as_index(const char *title, GUri *address)
{
    if (title && is_index_name(title))
        return true;
    if (!address || g_uri_get_query(address))
        return false;
    g_autofree char *path = g_utf8_make_valid(g_uri_get_path(address), -1);
    g_autofree char *last = g_path_get_basename(path);
    return is_index_name(last);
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
bool ls_is_listing(const LsJudgement *judgement, const LsDeclared *declared, GUri *address)
{
    if (declared->linked.subject < LS_SUBJECT_PRODUCT && is_named_as_index(judgement->title, address))
        return true;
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
    if (is_all_links || is_made_of_entries(judgement, address))
        return !says_article || chance > possible;
    return middle.links >= FEWEST_LINKS && chance > (says_article ? sure : probable);
}
