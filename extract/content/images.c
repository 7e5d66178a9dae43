#include "extract/content/images.h"

#include "extract/address.h"

#include <stdlib.h>

enum {
    WIDEST_ICON = 64,
    LONGEST_CAPTION = 300
};

static char *reference_of(const LsTree *tree, guint node)
{
    static const LsAttr sources[] = { LS_ATTR_LAZY_SRC, LS_ATTR_SRC, LS_ATTR_SRCSET };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        const char *value = ls_tree_attr(tree, node, sources[i]);
        if (!value)
            continue;
        value += strspn(value, " \t\n");
        return g_strndup(value, sources[i] == LS_ATTR_SRCSET ? strcspn(value, " \t\n") : strlen(value));
    }
    return NULL;
}

char *ls_image_source(const LsTree *tree, guint node, GUri *base)
{
    g_autofree char *reference = reference_of(tree, node);
    return ls_address_resolve(base, reference);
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

void ls_images_mark(const LsOutline *outline, const bool *kept, guint8 *marks)
{
    const LsHtml *page = outline->page;
    const LsTree *tree = page->tree;
    g_autofree float *kept_before = g_new0(float, page->block_count + 1);
    for (guint i = 0; i < page->block_count; i++)
        kept_before[i + 1] = kept_before[i] + (kept[i] ? (float)page->blocks[i].length : 0);

    g_autofree bool *in_content = g_new0(bool, tree->count);
    g_autofree char *previous = NULL;
    for (guint node = 0; node < tree->count; node++) {
        const LsBranch *branch = &outline->branches[node];
        LsTag tag = tree->nodes[node].tag;
        float kept_size =
            kept_before[branch->first_block + branch->blocks] - kept_before[branch->first_block];
        bool inherits = in_content[tree->nodes[node].parent] && !is_furniture(outline, node) &&
                        !decides_for_its_images(outline, node);
        in_content[node] = inherits || kept_size > branch->size / 2;
        if (tag != LS_TAG_IMG || !in_content[node] || is_ornament(tree, node))
            continue;

        /* An image that loads late is often given again in <noscript>. */
        char *reference = reference_of(tree, node);
        marks[node] = reference && g_strcmp0(reference, previous) != 0;
        ls_article_take(&previous, reference);
    }
}
