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

/* The tags that lead to one name. A rename joins two such groups without visiting their members. */
typedef struct Group {
    struct Group *joined; /* NULL while it stands for itself */
    char *slug;
    const char *name;
} Group;

static void free_group(void *data)
{
    g_autofree Group *group = data;
    g_free(group->slug);
}

static Group *group_of(GHashTable *members, const char *slug)
{
    Group *group = g_hash_table_lookup(members, slug);
    for (; group && group->joined; group = group->joined)
        if (group->joined->joined)
            group->joined = group->joined->joined;
    return group;
}

static void apply_rename(GHashTable *members, GPtrArray *groups, const Ls__TagRenamed *renamed)
{
    char *from = ls_tag_slug(renamed->from);
    char *to = ls_tag_slug(renamed->to);
    Group *source = group_of(members, from);
    Group *target = group_of(members, to);

    /* Renaming onto a name that was itself merged away follows it there, unless this undoes that merge. */
    if (!target || g_str_equal(target->slug, from) || g_str_equal(target->slug, to)) {
        Group *named = g_new(Group, 1);
        *named = (Group){ .slug = g_strdup(to), .name = renamed->to };
        g_ptr_array_add(groups, named);
        if (target)
            target->joined = named;
        target = named;
    }
    if (source && source != target && g_str_equal(source->slug, from))
        source->joined = target;
    g_hash_table_insert(members, from, target);
    /* The new name leads to itself, so that the merged tag shows in one spelling. */
    g_hash_table_insert(members, to, target);
}

GTree *ls_tag_aliases_fold(const GPtrArray *events)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_TAG_RENAMED)
            apply_rename(members, groups, event->tag_renamed);
    }
    GTree *aliases = ls_tag_aliases_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, members);
    for (void *slug; g_hash_table_iter_next(&each, &slug, NULL);) {
        const Group *group = group_of(members, slug);
        ls_tag_aliases_set(aliases, slug, group->slug, group->name);
    }
    return aliases;
}
