/* The map of renamed tags. It is kept flat, so that a reader needs one look-up. */
#include "common/tag.h"
#include "services/materializer/projection.h"

#include <string.h>

typedef struct {
    char *to_slug;
    const char *to_name;
} Target;

static void free_target(void *target)
{
    g_free(((Target *)target)->to_slug);
    g_free(target);
}

static Target *point_at(Target *target, const char *slug, const char *name)
{
    g_free(target->to_slug);
    *target = (Target){ g_strdup(slug), name };
    return target;
}

static void apply_rename(GTree *aliases, const Ls__TagRenamed *renamed)
{
    g_autofree char *from = ls_tag_slug(renamed->from);
    g_autofree char *to = ls_tag_slug(renamed->to);
    const char *name = renamed->to;

    /* Renaming onto a name that was itself merged away follows it there, unless this undoes that merge. */
    const Target *onward = g_tree_lookup(aliases, to);
    if (onward && !g_str_equal(onward->to_slug, from) && !g_str_equal(onward->to_slug, to)) {
        g_free(to);
        to = g_strdup(onward->to_slug);
        name = onward->to_name;
    }
    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        Target *target = g_tree_node_value(node);
        if (g_str_equal(target->to_slug, from) || g_str_equal(target->to_slug, to))
            point_at(target, to, name);
    }
    g_tree_insert(aliases, g_strdup(from), point_at(g_new0(Target, 1), to, name));
    /* The new name leads to itself, so that the merged tag shows in one spelling. */
    g_tree_insert(aliases, g_strdup(to), point_at(g_new0(Target, 1), to, name));
}

static int compare_slugs(const void *left, const void *right, void *unused)
{
    return strcmp(left, right);
}

void ls_project_tag_aliases(const GPtrArray *events, LsState *state)
{
    g_autoptr(GTree) aliases = g_tree_new_full(compare_slugs, NULL, g_free, free_target);
    for (guint i = 0; i < events->len; i++) {
        const LsEvent *event = events->pdata[i];
        if (event->type->kind == LS_TAG_RENAMED)
            apply_rename(aliases, event->tag_renamed);
    }
    ls_state_add_subject(state, events, NULL, NULL);

    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        const Target *target = g_tree_node_value(node);
        g_autofree char *key = ls_tag_key(g_tree_node_key(node));
        LsRow row = ls_row_begin(state->rows[LS_TABLE_TAG_ALIASES]);
        ls_row_text(row, LS_TAGS_SUBJECT_ID);
        ls_row_text(row, g_tree_node_key(node));
        ls_row_text(row, key);
        ls_row_text(row, target->to_slug);
        ls_row_text(row, target->to_name);
    }
}
