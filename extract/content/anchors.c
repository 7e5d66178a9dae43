#include "extract/content/anchors.h"

#include "extract/address.h"

#include <string.h>

enum {
    MOST_BLOCKS_IN_A_NOTE = 12
};

static bool is_same_page(GUri *base, const char *href)
{
    g_autoptr(GUri) address = base ? ls_address_parse(base, href) : NULL;
    return address && g_strcmp0(g_uri_get_host(address), g_uri_get_host(base)) == 0 &&
           g_str_equal(g_uri_get_path(address), g_uri_get_path(base)) &&
           g_strcmp0(g_uri_get_query(address), g_uri_get_query(base)) == 0;
}

/* The name of the place in this page that @node links to, or NULL. */
static char *place_of(const LsTree *tree, guint node, GUri *base)
{
    const char *href = tree->nodes[node].tag == LS_TAG_A ? ls_tree_attr(tree, node, LS_ATTR_HREF) : NULL;
    const char *sign = href ? strchr(href, '#') : NULL;
    if (!sign || !sign[1] || (sign != href && !is_same_page(base, href)))
        return NULL;
    return g_uri_unescape_string(sign + 1, NULL);
}

/* Each name to the first element that has it. A page could choose names that collide in a hash table. */
static GTree *index_names(const LsTree *tree)
{
    GTree *index = g_tree_new((GCompareFunc)g_strcmp0);
    for (guint node = tree->count - 1; node > 0; node--) {
        const char *names[] = { ls_tree_attr(tree, node, LS_ATTR_ID),
                                tree->nodes[node].tag == LS_TAG_A ? ls_tree_attr(tree, node, LS_ATTR_NAME)
                                                                  : NULL };
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
            if (names[i])
                g_tree_insert(index, (char *)names[i], GUINT_TO_POINTER(node));
    }
    return index;
}

/* The element that the link at @node leads to, or 0. Most pages have no such link, so the first fills
 * *@index. */
static guint target_of(const LsTree *tree, guint node, GUri *base, GTree **index)
{
    g_autofree char *place = place_of(tree, node, base);
    if (!place)
        return 0;
    if (!*index)
        *index = index_names(tree);
    return GPOINTER_TO_UINT(g_tree_lookup(*index, place));
}

static bool marks_a_note(const LsTree *tree, guint link)
{
    const LsNode *nodes = tree->nodes;
    return nodes[link].tag == LS_TAG_A && nodes[link].end > link + 1 &&
           (nodes[nodes[link].parent].tag == LS_TAG_SUP || nodes[link + 1].tag == LS_TAG_SUP ||
            g_strcmp0(ls_tree_attr(tree, link, LS_ATTR_ROLE), "doc-noteref") == 0);
}

void ls_anchors_keep_notes(const LsOutline *outline, bool *kept)
{
    const LsHtml *page = outline->page;
    const LsTree *tree = page->tree;
    g_autoptr(GTree) index = NULL;
    for (guint i = 0; i < page->block_count; i++) {
        const LsBlock *block = &page->blocks[i];
        for (guint node = block->first; kept[i] && block->links && node < block->last; node++) {
            guint target = marks_a_note(tree, node) ? target_of(tree, node, NULL, &index) : 0;
            if (target <= node)
                continue;
            /* The name may be on the note's number, or on its link back. */
            for (int step = 0; step < 3 && !ls_tag_is_block(tree->nodes[target].tag); step++)
                target = tree->nodes[target].parent;
            const LsBranch *note = &outline->branches[target];
            if (note->blocks <= MOST_BLOCKS_IN_A_NOTE)
                memset(kept + note->first_block, true, note->blocks);
        }
    }
}

static bool shows_something(const LsHtml *page, guint node, const guint8 *wanted)
{
    const LsNode *text = &page->tree->nodes[node];
    if (text->tag != LS_TAG_TEXT)
        return text->tag == LS_TAG_IMG && wanted[node];
    return !(page->marks[node] & LS_NODE_UNSEEN) &&
           (text->length > 1 || page->tree->strings[text->start] > ' ');
}

/* For each node, the wanted text or picture at which a jump to it lands, or 0. Many places are empty
 * elements. */
static guint *find_landings(const LsHtml *page, const guint8 *wanted)
{
    guint *landings = g_new0(guint, page->tree->count);
    for (guint node = page->tree->count - 1, next = 0, next_wanted = 0; node > 0; node--) {
        next = shows_something(page, node, wanted) ? node : next;
        next_wanted = wanted[next] ? next : next_wanted;
        landings[node] = wanted[node] || wanted[next] ? next_wanted : 0;
    }
    return landings;
}

guint *ls_anchors_number(const LsHtml *page, const guint8 *wanted, GUri *base)
{
    const LsTree *tree = page->tree;
    g_autoptr(GTree) index = NULL;
    g_autofree guint *landings = NULL;
    guint *numbers = NULL, count = 0;
    for (guint node = 1; node < tree->count; node++) {
        guint target = wanted[node] ? target_of(tree, node, base, &index) : 0;
        if (target && !landings) {
            landings = find_landings(page, wanted);
            numbers = g_new0(guint, tree->count);
        }
        if (!target || !landings[target])
            continue;
        if (ls_tree_contains(tree, node, landings[target])) {
            numbers[node] = LS_ANCHOR_OF_ITSELF;
            continue;
        }
        guint *number = &numbers[landings[target]];
        numbers[node] = *number = *number ? *number : ++count;
    }
    return numbers;
}
