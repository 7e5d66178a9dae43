#include "extract/content/recipe.h"

enum {
    ELSEWHERE = 1 << LS_IN_NAV | 1 << LS_IN_FOOTER | 1 << LS_IN_COMMENTS | 1 << LS_IN_RELATED,
    MOST_INGREDIENTS = 100,
    FARTHEST_HEADING = 4, /* blocks */
};

/* A page may show a line twice, for two sizes of screen. One showing is enough. */
static void keep_line(const LsOutline *outline, const char *line, bool *kept)
{
    LsWords words;
    ls_words_of_line(&words, line);
    guint count = outline->page->block_count, found = count;
    for (guint i = 0; words.count > 0 && i < count; i++) {
        if (outline->passages[i].words.digest != words.digest)
            continue;
        if (kept[i])
            return;
        if (found == count && !ls_outline_is_in(outline, i, ELSEWHERE))
            found = i;
    }
    if (found < count)
        kept[found] = true;
}

/* A shop's menu of ingredients is all links. */
static bool holds_ingredients(const LsOutline *outline, guint node)
{
    const LsBranch *branch = &outline->branches[node];
    if (branch->blocks > MOST_INGREDIENTS || branch->link_size > 0.8F * branch->size)
        return false;
    const char *class = ls_tree_attr(outline->page->tree, node, LS_ATTR_CLASS);
    return class && strcasestr(class, "ingredient");
}

/* What stands beside a list of ingredients, such as a note on one of them, belongs to it. */
static guint find_part(const LsOutline *outline, guint node)
{
    const LsTree *tree = outline->page->tree;
    const char *property = ls_tree_attr(tree, node, LS_ATTR_ITEMPROP);
    if (property && g_str_has_prefix(property, "recipeIn"))
        return node;
    if (tree->nodes[node].tag != LS_TAG_UL && tree->nodes[node].tag != LS_TAG_TABLE)
        return 0;
    if (holds_ingredients(outline, tree->nodes[node].parent))
        return tree->nodes[node].parent;
    return holds_ingredients(outline, node) ? node : 0;
}

static void keep_part(const LsOutline *outline, const LsBranch *part, bool *kept)
{
    guint32 foreign = LS_CLUTTER & ~part->surroundings & ~(1U << LS_IN_CONTROL);
    for (guint i = part->first_block; ls_branch_holds(part, i); i++)
        kept[i] |= !ls_outline_is_in(outline, i, foreign);
    guint heading = outline->passages[part->first_block].heading;
    kept[heading] |= heading > 0 && part->first_block - heading <= FARTHEST_HEADING;
}

static void keep_marked_parts(const LsOutline *outline, bool *kept)
{
    const LsTree *tree = outline->page->tree;
    for (guint node = 1; node < tree->count; node++) {
        const LsBranch *branch = &outline->branches[node];
        guint part = branch->blocks && !(branch->surroundings & ELSEWHERE) ? find_part(outline, node) : 0;
        if (part) {
            keep_part(outline, &outline->branches[part], kept);
            node = tree->nodes[part].end - 1;
        }
    }
}

void ls_keep_recipe(const LsOutline *outline, const GPtrArray *declared, bool *kept)
{
    keep_marked_parts(outline, kept);
    for (guint i = 0; declared && i < declared->len; i++)
        keep_line(outline, declared->pdata[i], kept);
}
