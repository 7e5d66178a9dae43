#include "subjects/projection.h"
#include "subjects/tags/events.h"
#include "subjects/tags/renames.h"
#include "subjects/tags/slug.h"

static void *fold(const GPtrArray *events, const LsTagRenames *unused)
{
    return ls_tag_renames_fold(events);
}

static void project(const void *state, LsProjection *projection)
{
    g_autoptr(GTree) aliases = ls_tag_renames_aliases(state);
    for (GTreeNode *node = g_tree_node_first(aliases); node; node = g_tree_node_next(node)) {
        const LsTagAlias *alias = g_tree_node_value(node);
        g_autofree char *key = ls_tag_key(alias->given_as);
        LsRow row = ls_projection_row(projection, "tag_aliases");
        ls_row_text(row, "slug", g_tree_node_key(node));
        ls_row_text(row, "key", key);
        ls_row_text(row, "to_slug", alias->to_slug);
        ls_row_text(row, "to_name", alias->to_name);
        ls_row_text(row, "given_as", alias->given_as);
        ls_row_time(row, "renamed_at", alias->renamed_at);
        ls_row_bool(row, "binds_machines", alias->binds_machines);
    }
}

const LsKind ls_tags_kind = {
    .subject = "tags",
    .event_types = LS_EVENT_TYPES(&ls_tag_renamed, &ls_tag_rename_undone, &ls_tag_created, &ls_tag_deleted),
    .fold = fold,
    .free = (GDestroyNotify)ls_tag_renames_free,
    .project = project,
    .tables = LS_TABLES("tag_aliases"),
};
