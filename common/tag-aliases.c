#include "common/tag-aliases.h"

#include "common/tag.h"

#include <string.h>

static void free_alias(void *data)
{
    g_autofree LsTagAlias *alias = data;
    g_free(alias->to_slug);
    g_free(alias->to_name);
}

static int compare_slugs(const void *left, const void *right, void *unused)
{
    return strcmp(left, right);
}

GTree *ls_tag_aliases_new(void)
{
    return g_tree_new_full(compare_slugs, NULL, g_free, free_alias);
}

void ls_tag_aliases_set(GTree *aliases, const char *slug, const char *to_slug, const char *to_name)
{
    LsTagAlias *alias = g_new(LsTagAlias, 1);
    *alias = (LsTagAlias){ g_strdup(to_slug), g_strdup(to_name) };
    g_tree_insert(aliases, g_strdup(slug), alias);
}

static void apply_rename(GTree *aliases, const Ls__TagRenamed *renamed)
{
    g_autofree char *from = ls_tag_slug(renamed->from);
    g_autofree char *asked = ls_tag_slug(renamed->to);

    /* Renaming onto a name that was itself merged away follows it there, unless this undoes that merge. */
    const LsTagAlias *onward = g_tree_lookup(aliases, asked);
    bool follows = onward && !g_str_equal(onward->to_slug, from) && !g_str_equal(onward->to_slug, asked);
    g_autofree char *to = g_strdup(follows ? onward->to_slug : asked);
    g_autofree char *name = g_strdup(follows ? onward->to_name : renamed->to);

    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        const LsTagAlias *alias = g_tree_node_value(node);
        if (g_str_equal(alias->to_slug, from) || g_str_equal(alias->to_slug, to))
            ls_tag_aliases_set(aliases, g_tree_node_key(node), to, name);
    }
    ls_tag_aliases_set(aliases, from, to, name);
    /* The new name leads to itself, so that the merged tag shows in one spelling. */
    ls_tag_aliases_set(aliases, to, to, name);
}

GTree *ls_tag_aliases_fold(const GPtrArray *events)
{
    GTree *aliases = ls_tag_aliases_new();
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_TAG_RENAMED)
            apply_rename(aliases, event->tag_renamed);
    }
    return aliases;
}
