#include "extract/content/images.h"

#include "extract/address.h"
#include "extract/content/embeds.h"
#include "extract/embedded.h"

#include <stdlib.h>

enum {
    WIDEST_ICON = 64,
    GOOD_WIDTH = 1200, /* pixels: a column of text on a dense screen */
    LEAST_GOOD_WIDTH = 600,
    MOST_SOURCES = 12,
    MOST_NODES_TO_A_TWIN = 4,
    MOST_BLOCKS_IN_A_CAPTION = 3,
    LONGEST_CAPTION = 300
};

typedef struct {
    LsSpan reference;
    double width;
} Candidate;

static bool is_better(double width, double than)
{
    return than < GOOD_WIDTH ? width > than : width >= GOOD_WIDTH && width < than;
}

/* An address may hold commas, so only one at its end, or after its size, starts the next. */
static Candidate best_of_set(const LsTree *tree, guint node)
{
    const char *at = ls_tree_attr(tree, node, LS_ATTR_LAZY_SRCSET);
    at = at ? at : ls_tree_attr(tree, node, LS_ATTR_SRCSET);
    Candidate best = { 0 };
    while (at && *(at += strspn(at, ", \t\r\n"))) {
        Candidate next = { { at, strcspn(at, " \t\r\n") }, LEAST_GOOD_WIDTH };
        at += next.reference.length;
        if (at[-1] == ',') {
            next.reference.length--;
        } else {
            char *unit;
            double size = g_ascii_strtod(at, &unit);
            next.width = *unit == 'w' ? size : *unit == 'x' ? size * LEAST_GOOD_WIDTH : next.width;
            at += strcspn(at, ",");
        }
        best = is_better(next.width, best.width) ? next : best;
    }
    return best;
}

/* The <source> elements of a <picture> come before its image. One with a condition is for phones or dark
 * pages. */
static Candidate best_of_picture(const LsTree *tree, guint image, bool has_own)
{
    Candidate best = best_of_set(tree, image);
    for (guint node = image - 1; node > tree->nodes[image].parent && node + MOST_SOURCES > image; node--) {
        if (tree->nodes[node].tag == LS_TAG_IMG)
            break;
        if (tree->nodes[node].tag != LS_TAG_SOURCE ||
            (ls_tree_attr(tree, node, LS_ATTR_MEDIA) && (has_own || best.width > 0) &&
             !strstr(ls_tree_attr(tree, node, LS_ATTR_MEDIA), "min-width")))
            continue;
        Candidate next = best_of_set(tree, node);
        best = is_better(next.width, best.width) ? next : best;
    }
    return best;
}

static char *reference_of(const LsTree *tree, guint node)
{
    const char *shown = ls_tree_attr(tree, node, LS_ATTR_SRC);
    if (ls_is_embedded_name(shown))
        return g_strdup(shown);
    const char *own = ls_tree_attr(tree, node, LS_ATTR_LAZY_SRC);
    own = own ? own : shown;
    Candidate best = best_of_picture(tree, node, own);
    if (best.width >= LEAST_GOOD_WIDTH || (!own && best.width > 0))
        return g_strndup(best.reference.start, best.reference.length);
    return own ? g_strstrip(g_strdup(own)) : NULL;
}

char *ls_image_source(const LsTree *tree, guint node, GUri *base)
{
    g_autofree char *reference = reference_of(tree, node);
    return ls_is_embedded_name(reference) ? g_steal_pointer(&reference) : ls_address_resolve(base, reference);
}

static bool is_ornament(const LsTree *tree, guint node)
{
    const char *width = ls_tree_attr(tree, node, LS_ATTR_WIDTH),
               *class = ls_tree_attr(tree, node, LS_ATTR_CLASS);
    if (width && g_ascii_isdigit(*width) && !strchr(width, '%') && strtol(width, NULL, 10) <= WIDEST_ICON)
        return true;
    return class && (strstr(class, "avatar") || strstr(class, "icon") || strstr(class, "emoji") ||
                     strstr(class, "logo"));
}

static bool is_furniture(const LsOutline *outline, guint node)
{
    const LsNode *element = &outline->page->tree->nodes[node];
    if (element->tag == LS_TAG_HEADER)
        return !ls_branch_is_in(&outline->branches[element->parent], LS_IN_ARTICLE);
    return element->tag == LS_TAG_NAV || element->tag == LS_TAG_FOOTER || element->tag == LS_TAG_ASIDE ||
           element->tag == LS_TAG_BUTTON || outline->page->marks[node] & LS_NODE_UNSEEN;
}

/* A figure whose caption was dropped still belongs to the text around it. */
static bool decides_for_its_images(const LsOutline *outline, guint node)
{
    const LsBranch *branch = &outline->branches[node];
    bool is_caption = branch->size < LONGEST_CAPTION && branch->link_size < branch->size &&
                      (ls_branch_is_in(branch, LS_IN_FIGURE) || branch->blocks == 1);
    return branch->blocks > 0 && !is_caption;
}

/* Whether the image or player at @node is what @earlier, a stand-in such as a blurred thumbnail, would
 * become. */
static bool replaces(const LsTree *tree, guint node, guint earlier)
{
    guint wrapper = tree->nodes[node].parent;
    if (tree->nodes[wrapper].tag == LS_TAG_OTHER)
        wrapper = tree->nodes[wrapper].parent;
    if (tree->nodes[wrapper].tag != LS_TAG_NOSCRIPT || !earlier || earlier > wrapper ||
        earlier + MOST_NODES_TO_A_TWIN < wrapper || tree->nodes[earlier].tag != tree->nodes[node].tag)
        return false;
    return ls_tree_contains(tree, tree->nodes[wrapper].parent, earlier);
}

void ls_images_mark(const LsOutline *outline, const bool *kept, guint8 *marks)
{
    const LsHtml *page = outline->page;
    const LsTree *tree = page->tree;
    g_autofree float *kept_before = ls_outline_kept_before(outline, kept);
    g_autofree bool *in_content = g_new0(bool, tree->count);
    g_autofree char *previous = NULL;
    guint last = 0;
    for (guint node = 0; node < tree->count; node++) {
        const LsBranch *branch = &outline->branches[node];
        LsTag tag = tree->nodes[node].tag;
        float kept_size =
            kept_before[branch->first_block + branch->blocks] - kept_before[branch->first_block];
        bool inherits = in_content[tree->nodes[node].parent] && !is_furniture(outline, node) &&
                        !decides_for_its_images(outline, node);
        in_content[node] = inherits || kept_size > branch->size / 2;
        bool is_player = (tag == LS_TAG_FRAME || tag == LS_TAG_MEDIA) &&
                         in_content[tree->nodes[node].parent] && ls_embed_is_at(tree, node);
        if (!is_player && (tag != LS_TAG_IMG || !in_content[node] || is_ornament(tree, node)))
            continue;

        char *reference = is_player ? ls_embed_address(tree, node, NULL) : reference_of(tree, node);
        marks[node] = reference ? g_strcmp0(reference, previous) != 0 : is_player;
        if (marks[node] && replaces(tree, node, last))
            marks[last] = false;
        last = marks[node] ? node : last;
        ls_article_take(&previous, reference);
    }
}

static bool is_caption(const LsTree *tree, guint node)
{
    const char *class =
        ls_tag_is_block(tree->nodes[node].tag) ? ls_tree_attr(tree, node, LS_ATTR_CLASS) : NULL;
    return tree->nodes[node].tag == LS_TAG_FIGCAPTION || (class && strstr(class, "caption"));
}

void ls_images_keep_captions(const LsOutline *outline, const guint8 *marked, bool *kept)
{
    const LsTree *tree = outline->page->tree;
    for (guint node = 1, image = 0; node < tree->count; node++) {
        image = marked[node] ? node : image;
        const LsBranch *caption = &outline->branches[node];
        guint figure = tree->nodes[node].parent;
        if (image <= figure || !caption->blocks || caption->blocks > MOST_BLOCKS_IN_A_CAPTION ||
            !is_caption(tree, node))
            continue;
        for (guint i = caption->first_block; ls_branch_holds(caption, i); i++)
            kept[i] |= !ls_outline_is_in(outline, i, 1U << LS_IN_CONTROL | 1U << LS_IN_HIDDEN);
        image = 0;
    }
}

void ls_images_keep_sentences(const LsOutline *outline, bool *kept)
{
    const LsHtml *page = outline->page;
    for (guint i = 1; i + 1 < page->block_count; i++) {
        const LsBlock *block = &page->blocks[i];
        if (kept[i] || !kept[i - 1] || !kept[i + 1] || ls_block_tag(page, block) != LS_TAG_FIGCAPTION)
            continue;
        g_autofree char *text = ls_block_dup(page, block);
        kept[i] = g_str_has_suffix(text, ".") && !strpbrk(text, ":/|") && !strstr(text, "©") &&
                  !block->links && !outline->passages[i].sayings;
    }
}
